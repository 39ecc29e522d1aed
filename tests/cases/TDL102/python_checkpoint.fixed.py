import torch
from torch.utils.checkpoint import checkpoint

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def block(x, mask):
    return x.relu() * mask  # fails: device


x = torch.ones(4, 4, device=device, requires_grad=True)
mask = torch.ones(4, 4, device=device).tril()
hidden = checkpoint(block, x, mask, use_reentrant=False)  # expect: TDL102
hidden.sum().backward()
