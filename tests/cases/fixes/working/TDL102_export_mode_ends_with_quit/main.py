"""Tempts a move of a model whose export on the host ends with `quit()`."""
# gpus: 0, 1, 2
import argparse
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from utils import export
from models import Net
p = argparse.ArgumentParser()
p.add_argument("--mode", default="export")
args = p.parse_args()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
if args.mode == "export":
    export(model)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
for x, y in loader:
    print(model(x.to(device)).sum().item())
