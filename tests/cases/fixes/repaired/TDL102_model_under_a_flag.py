import argparse
import torch
from torch import nn

torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--no-cuda", action="store_true")
parser.add_argument("--wide", action="store_true")
args = parser.parse_args([])
args.cuda = not args.no_cuda and torch.cuda.is_available()
if args.wide:
    model = nn.Linear(4, 8)
else:
    model = nn.Linear(4, 2)
x = torch.ones(2, 4)
if args.cuda:
    x = x.cuda()
print(model(x).sum().item())
