"""Tempts a move of the labels, though the loader collates them into a tuple of strings."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net
from data import DS

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
for b in DataLoader(DS(), batch_size=2):
    x, y = b
    o = model(x.to(device))
    print(o.argmax(1) == y)
