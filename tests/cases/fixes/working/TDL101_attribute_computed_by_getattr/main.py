"""Tempts `s.x = s.x.to(device)`, which hides the value that `__getattr__` computes."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from data import Store
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
s = Store()
model = nn.Linear(4, 2).to(device)
s.x.to(device)
print(model(s.x).tolist())
s.raw += 1
print(s.x.tolist())
