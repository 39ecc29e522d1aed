import torch
from torch import nn


class Normalize(nn.Module):
    def __init__(self):
        super().__init__()
        self.mean = torch.ones(3)

    def forward(self, x):
        return torch.relu(x).view(-1, 3) - self.mean.view(1, 3)
