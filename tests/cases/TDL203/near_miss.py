import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(4).to(device))


assert len(list(Scale("cuda").parameters())) == 1
latent = torch.ones(4).cuda().requires_grad_()
latent  # reveal: Tensor(cuda)
optimizer = torch.optim.SGD([latent], lr=0.1)
