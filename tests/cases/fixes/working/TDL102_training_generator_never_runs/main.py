"""Tempts a move of a model for a generator that only another mode runs."""
# gpus: 0, 1, 2
import argparse
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from models import Net
from utils import evaluate, steps
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
it = steps(model, loader, device)
p = argparse.ArgumentParser()
p.add_argument("--train", action="store_true")
if p.parse_args().train:
    print(list(it))
evaluate(model)
