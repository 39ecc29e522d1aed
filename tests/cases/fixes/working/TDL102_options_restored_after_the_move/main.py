"""Tempts `device=args.device`, though another file overwrites the options after the model was moved."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
import argparse
from ck import restore
p = argparse.ArgumentParser()
p.add_argument("--device", default="cpu")
args = p.parse_args()
model = nn.Linear(4, 2).to(args.device)
restore(args)
x = torch.ones(3, 4)
print(model(x).tolist())
