"""Tempts `batch.x = batch.x.to(device)`, though the loader gives named tuples."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from data import load
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
for batch in load():
    batch.x.to(device)
    print(model(batch.x).tolist())
