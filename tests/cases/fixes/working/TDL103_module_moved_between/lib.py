import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(2, 3))

    def forward(self, device):
        weight = self.weight
        offset = torch.ones(3)
        self.to(device)
        return weight + offset
