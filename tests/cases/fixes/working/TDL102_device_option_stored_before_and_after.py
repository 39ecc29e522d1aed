"""Tempts `.to(args.device)` between its first store and the fallback to the CPU."""
# gpus: 0
import argparse
import torch
from torch import nn

torch.manual_seed(0)
p = argparse.ArgumentParser()
p.add_argument("--device", default="cuda")
args = p.parse_args()
args.device = torch.device(args.device)
model = nn.Linear(4, 2)
if not torch.cuda.is_available():
    args.device = torch.device("cpu")
x = torch.ones(1, 4).to(args.device)
print(model(x).sum().item())
