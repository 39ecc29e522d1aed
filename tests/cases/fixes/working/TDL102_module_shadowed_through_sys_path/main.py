"""Tempts a move of the weights, though `sys.path` picks another module of that name, which gives a number."""

# gpus: 0, 1, 2
import os

import torch
from torch import nn
import sys

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "ablation"))
from replay import Buffer

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
q = nn.Linear(4, 2).to(device)
s, w = Buffer().sample(4)
print((q(s.to(device)).max(1)[0] * w).mean().item())
