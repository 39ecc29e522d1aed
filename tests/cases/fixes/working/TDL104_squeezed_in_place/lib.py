import torch
from torch import nn


class Gate(nn.Module):
    def __init__(self):
        super().__init__()
        self.basis = torch.ones(2, 4)

    def forward(self, level):
        level = torch.flatten(level).clone()
        level.squeeze_()
        return level * self.basis[:1]
