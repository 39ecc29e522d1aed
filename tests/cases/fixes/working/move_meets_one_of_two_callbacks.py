"""Tempts assigning a move for one callback, though another takes the tensor on the CPU."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)


def on_gpu(x):
    return model(x)


def on_host(x):
    return x * 2


def run(score):
    x = torch.randn(2, 4)
    x.to(device)
    print(score(x))


if "--gpu" in sys.argv:
    run(on_gpu)
else:
    run(on_host)
