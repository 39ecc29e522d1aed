import torch
from torch import nn


class Stages(nn.Module):
    def __init__(self):
        super().__init__()
        self.gains = torch.ones(2, 4)

    def forward(self, x):
        x = x.view(x.size(0), -1)
        return x * self.gains[0]
