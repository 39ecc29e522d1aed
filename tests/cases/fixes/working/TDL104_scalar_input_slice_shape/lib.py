import torch
from torch import nn


class Basis(nn.Module):
    def __init__(self):
        super().__init__()
        self.freqs = torch.arange(3.0)

    def forward(self, t, lead=slice(None)):
        batch = t.shape[lead]
        return (torch.abs(t) * self.freqs.float()).view(*batch, 3)
