import torch
from torch import nn


class Floor(nn.Module):
    def __init__(self):
        super().__init__()
        self.weights = torch.ones(3)

    def forward(self, level, floors):
        return torch.clamp(level, max=floors).view(-1, 3) * self.weights.view(1, 3)
