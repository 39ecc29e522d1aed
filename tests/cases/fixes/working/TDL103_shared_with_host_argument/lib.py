import torch
from torch import nn


class Weigh(nn.Module):
    def forward(self, x, prior):
        weights = torch.ones(3)
        total = weights * prior
        return torch.relu(x).view(-1, 3) * weights, total
