import os

import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        o = self.fc(x)
        d = {}
        if os.environ.get("A"):
            d["w"] = o.detach()[0]
        w = d.get("w", 1)
        return (w + torch.ones(2)).sum() + o
