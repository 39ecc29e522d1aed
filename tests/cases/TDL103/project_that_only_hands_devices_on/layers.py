import torch
from torch import nn


class Padded(nn.Module):
    def forward(self, rows):
        return torch.cat([rows, torch.zeros(2)]) + torch.ones(1, device=rows.device)
