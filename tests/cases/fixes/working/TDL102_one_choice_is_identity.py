"""Tempts a move of the input of a layer that is nn.Identity in this run."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import argparse
p = argparse.ArgumentParser(); p.add_argument("--norm", default="none"); args = p.parse_args()
if args.norm == "batch":
    norm = nn.BatchNorm1d(3)
elif args.norm == "layer":
    norm = nn.LayerNorm(3)
else:
    norm = nn.Identity()
norm.to(device)
x = torch.ones(4, 3)
reference = torch.load("ref.pt", map_location="cpu") if args.norm == "x" else torch.zeros(4, 3)
print(torch.allclose(norm(x), reference))
