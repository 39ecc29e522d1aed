import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        weights = torch.ones(x.size(0), 3)
        return x * weights, weights
