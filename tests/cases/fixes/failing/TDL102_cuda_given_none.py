"""Tempts `device=args.gpu`, though None means the current GPU to `.cuda()` and the CPU to a factory."""

# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
import argparse
p = argparse.ArgumentParser()
p.add_argument("--gpu", type=int, default=None)
args = p.parse_args()
model = nn.Linear(4, 2)
if torch.cuda.is_available():
    model.cuda(args.gpu)
x = torch.ones(3, 4)
print(model(x).tolist())
