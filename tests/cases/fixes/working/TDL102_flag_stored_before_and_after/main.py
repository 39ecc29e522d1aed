"""Tempts a move under `args.cuda` before that flag is checked against the machine."""
# gpus: 0
import argparse
import torch

torch.manual_seed(0)
from model import Net
p = argparse.ArgumentParser()
p.add_argument("--no-cuda", action="store_true")
args = p.parse_args()
args.cuda = not args.no_cuda
model = Net()
args.cuda = args.cuda and torch.cuda.is_available()
x = torch.ones(1, 4)
if args.cuda:
    x = x.cuda()
print(model(x).sum().item())
