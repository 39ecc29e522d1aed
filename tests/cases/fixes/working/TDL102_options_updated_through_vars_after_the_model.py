"""Tempts `.to(args.device)` before `vars(args).update` falls back to the CPU."""
# gpus: 0
import argparse
import torch
from torch import nn

torch.manual_seed(0)
p = argparse.ArgumentParser(); p.add_argument("--device", default="cuda"); args = p.parse_args()
model = nn.Linear(4, 2)
if not torch.cuda.is_available():
    vars(args).update(device="cpu", amp=False)
print(model(torch.ones(1, 4).to(args.device)).sum().item())
