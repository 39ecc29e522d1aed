import torch
from torch import nn


class Positions(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = torch.zeros(8, 4)

    def forward(self, x):
        return x + self.table[: x.size(0)]
