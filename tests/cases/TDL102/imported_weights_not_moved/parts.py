import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Parameter(torch.randn(4, 4))

    def forward(self, rows):
        return nn.functional.linear(rows, self.table * 0.5)  # fails: device


class Shift(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("offset", torch.zeros(4))

    def forward(self, rows):
        return rows + self.offset
