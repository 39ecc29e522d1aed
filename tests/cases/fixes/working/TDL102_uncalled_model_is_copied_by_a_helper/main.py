"""Tempts a move of the model for a call under an option, though a helper computes with copies of its weights on the host."""

# gpus: 0, 1, 2
import os

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net
from utils import EMA

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net()
ema = EMA(model)
if os.environ.get("TRAIN"):
    for x, y in loader:
        print(model(x.to(device)))
print(ema.run())
