# gpus: 1
import torch
from torch import nn


class Tally(nn.Module):
    def forward(self, rows):
        totals = torch.zeros(rows.size(0), 3)
        totals[:, 1:] += rows[:, 1:]
        return totals


print(Tally()(torch.ones(2, 3).cuda()).shape)
