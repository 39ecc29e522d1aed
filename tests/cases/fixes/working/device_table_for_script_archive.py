"""Tempts a table as `map_location`, though `torch.load` hands this file to `torch.jit.load`."""

# gpus: 0, 1, 2
import torch.nn.functional as F
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
if not torch.cuda.is_available() and torch.backends.mps.is_available():
    device = torch.device("mps")


def export(path):
    torch.jit.script(nn.Linear(4, 2)).save(path)


def load(path):
    return torch.load(path, weights_only=False)


export("model.pt")
print(load("model.pt").to(device)(torch.ones(1, 4, device=device)).tolist())
