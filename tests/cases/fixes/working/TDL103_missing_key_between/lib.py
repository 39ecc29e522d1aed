import torch
from torch import nn


class Scale(nn.Module):
    def forward(self, x, options):
        bias = torch.ones(3)
        gain = options["gain"]
        return (torch.relu(x).view(-1, 3) + bias) * gain
