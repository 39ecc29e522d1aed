"""Tempts a move of the model for a call under an option, though the other mode exports its state with `numpy()`."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net
from export import dump
import argparse

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
p = argparse.ArgumentParser()
p.add_argument("--evaluate", action="store_true")
args = p.parse_args()
model = Net()
if args.evaluate:
    for x, y in loader:
        print(model(x.to(device)))
dump(model)
