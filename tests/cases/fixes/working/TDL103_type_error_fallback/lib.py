import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        offset = torch.arange(3.0)
        return torch.relu(x).view(-1, 3) + offset
