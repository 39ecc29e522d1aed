import torch
from torch import nn


class Basis(nn.Module):
    def __init__(self):
        super().__init__()
        self.freqs = torch.arange(3.0)

    def forward(self, t, dim=None):
        return t.size(dim), t * self.freqs.view(1, 3)
