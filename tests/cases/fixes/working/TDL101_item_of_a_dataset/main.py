"""Tempts `ds[0] = ds[0].to(device)`, though the dataset has no `__setitem__`."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from data import Rows
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
ds = Rows()
ds[0].to(device)
print(model(ds[0]).tolist())
