import torch
from torch import nn


class Decoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.anchors = torch.ones(4)

    def forward(self, offsets):
        return offsets * self.anchors  # expect: TDL104  # fails: device


class Matcher(nn.Module):
    def __init__(self):
        super().__init__()
        self.weights = torch.ones(4)

    def forward(self, offsets):
        return offsets * self.weights
