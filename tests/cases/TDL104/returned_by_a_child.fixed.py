import torch
from torch import nn


class Positions(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = torch.zeros(1, 16, 4)

    def forward(self, rows):
        return self.table[:, : rows.size(1)]


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.project, self.positions = nn.Linear(4, 4), Positions()

    def forward(self, rows):
        return self.project(rows) + self.positions(rows).to(rows.device)  # expect: TDL104  # fails: device


Encoder().cuda()(torch.randn(2, 5, 4).cuda())
