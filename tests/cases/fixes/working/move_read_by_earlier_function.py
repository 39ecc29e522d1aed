"""Tempts assigning a move whose variable is read by a function that stands above it."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def show():
    print(x)


model = nn.Linear(4, 2).to(device)
x = torch.randn(2, 4)
x.to(device)
if "--predict" in sys.argv:
    print(model(x).tolist())
show()
