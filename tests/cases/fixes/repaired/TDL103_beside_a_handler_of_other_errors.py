# gpus: 1
import json

import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, rows):
        return torch.relu(rows) + torch.arange(3.0)


try:
    print(Shift()(torch.ones(2, 3).cuda()).shape, json.loads("1"))
except (json.JSONDecodeError, ValueError):
    print("no settings")
