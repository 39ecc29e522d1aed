"""Tempts `.to(config.device)` before an imported helper falls back to the CPU."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
import config
from utils import init
model = nn.Linear(4, 2)
init()
x = torch.ones(1, 4).to(config.device)
print(model(x).sum().item())
