"""Tempts `.to(rt.device)` before `__enter__` stores it."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from runtime import Runtime
rt = Runtime()
model = nn.Linear(4, 2)
with rt:
    print(model(torch.ones(1, 4).to(rt.device)).sum().item())
