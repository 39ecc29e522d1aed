import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.seen = []

    def forward(self, x):
        positions = torch.arange(x.size(0))
        out = x + positions
        self.seen.append(positions)
        return out
