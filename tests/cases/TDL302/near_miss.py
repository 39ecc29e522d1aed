import torch
from torch import nn


class Shift(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("offsets", torch.ones(4))

    def forward(self, x):
        return x + self.offsets + x.new_ones(4) + torch.ones_like(x)


traced = torch.jit.trace(Shift().cuda(), torch.ones(4).cuda())
print(traced.cpu()(torch.ones(4)))
