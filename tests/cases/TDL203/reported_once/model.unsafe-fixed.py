import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.scale = nn.Parameter(torch.ones(4).to(device))  # expect: TDL203

    def forward(self, x):
        return x * self.scale
