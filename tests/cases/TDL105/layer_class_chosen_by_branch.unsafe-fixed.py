import torch
from torch import nn


class Stage(nn.Module):
    def __init__(self, flat):
        super().__init__()
        kind = nn.Conv1d if flat else nn.Conv2d
        self.mix = kind(2, 2, 1)

    def forward(self, x):
        return self.mix(x)  # fails: device


class Tower(nn.Module):
    def __init__(self, plan):
        super().__init__()
        self.stages = nn.ModuleList([Stage(step == "flat") for step in plan])  # expect: TDL105

    def forward(self, x):
        for stage in self.stages:
            x = stage(x)
        return x


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Tower("flat flat".split()).to(device)(torch.randn(1, 2, 5, device=device)))
