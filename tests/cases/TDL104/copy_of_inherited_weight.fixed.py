import torch
from torch import nn


class Causal(nn.Conv1d):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.stencil = torch.ones_like(self.weight)

    def forward(self, rows):
        return nn.functional.conv1d(rows, self.weight * self.stencil.to(rows.device))  # expect: TDL104  # fails: device


Causal(1, 1, 3).cuda()(torch.ones(1, 1, 5).cuda())
