import torch
from torch import nn


class Scales(nn.Module):
    def __init__(self, names):
        super().__init__()
        self.by_name = {name: nn.Parameter(torch.ones(4)) for name in names}
        self.registered = nn.ParameterList(self.by_name.values())

    def forward(self, x, name):
        return x * self.by_name[name]


print(Scales(["a", "b"]).cuda()(torch.ones(4).cuda(), "a"))
