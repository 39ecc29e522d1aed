import torch
from torch.utils.checkpoint import checkpoint

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def block(x, mask):
    return x.relu() * mask.to(x.device)


x = torch.ones(4, 4, device=device, requires_grad=True)
mask = torch.ones(4, 4).tril()
hidden = checkpoint(block, x, mask, use_reentrant=False)
hidden  # reveal: Tensor(chosen)
hidden.sum().backward()
