"""Tempts `batch[0] = batch[0].to(device)`, though the collate function gives a tuple."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from data import loader
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
for batch in loader:
    batch[0].to(device)
    print(model(batch[0]).tolist())
