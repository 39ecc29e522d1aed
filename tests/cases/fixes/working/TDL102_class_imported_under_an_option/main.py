"""Tempts a move of the weights, though the other branch imports a buffer that gives a number."""

# gpus: 0, 1, 2

import torch
from torch import nn
import argparse

p = argparse.ArgumentParser()
p.add_argument("--per", action="store_true")
args = p.parse_args()
if not args.per:
    from uniform import Buffer
else:
    from per import Buffer
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
q = nn.Linear(4, 2).to(device)
s, w = Buffer().sample(4)
print((q(s.to(device)).max(1)[0] * w).mean().item())
