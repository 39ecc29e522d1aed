"""Tempts a move of the input, though the chosen model reads it with NumPy."""
# gpus: 0, 1

import argparse
import torch
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import nets
p = argparse.ArgumentParser()
p.add_argument("--arch", default="A")
args = p.parse_args(["--arch", "B"])
model = getattr(nets, args.arch)().to(device)
x = torch.ones(2, 4)
print(model(x).sum().item())
