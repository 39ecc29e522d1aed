import torch
from torch import nn


class Ramp(nn.Module):
    def forward(self, x):
        steps = torch.arange(3.0)
        return torch.relu(x).view(-1, 3) * steps, steps + 1
