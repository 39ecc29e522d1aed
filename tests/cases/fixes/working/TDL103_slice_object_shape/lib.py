import torch
from torch import nn


class Gate(nn.Module):
    def forward(self, x):
        lead = slice(0, -1)
        gate = torch.ones(x.shape[lead])
        return torch.relu(x).view(-1, 2) * gate, gate * 2
