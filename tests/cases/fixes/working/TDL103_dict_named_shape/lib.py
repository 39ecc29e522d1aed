import torch
from torch import nn


class Gain(nn.Module):
    def __init__(self, shape):
        super().__init__()
        self.shape = shape

    def forward(self, x):
        gain = torch.ones(self.shape["gain"])
        return torch.relu(x).view(-1, 2) * gain, gain * 2
