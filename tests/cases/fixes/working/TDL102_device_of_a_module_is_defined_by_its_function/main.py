"""Tempts `.to(ptu.device)` before a function of that module defines the global."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
import ptu
model = nn.Linear(4, 2)
ptu.init_gpu()
x = torch.ones(1, 4).to(ptu.device)
print(model(x).sum().item())
