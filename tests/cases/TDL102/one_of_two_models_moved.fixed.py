import sys

import torch
from torch import nn


class Routed(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.route = "head"
        self.head = nn.Linear(3, width)

    def forward(self, rows):
        return getattr(self, self.route.lower())(rows)  # fails: device


model = Routed(1) if len(sys.argv) > 1 else Routed(2)
model.cuda()
model(torch.ones(2, 3).cuda())  # expect: TDL102
