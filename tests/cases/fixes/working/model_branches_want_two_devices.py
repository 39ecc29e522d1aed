"""Tempts moving a model for one branch, though the other has a device of its own."""

# gpus: 0, 1, 2
import argparse
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
parser = argparse.ArgumentParser()
parser.add_argument("--eval-device", default="cpu")
parser.add_argument("--train", action="store_true")
args = parser.parse_args()
model = nn.Linear(4, 2)
x = torch.randn(2, 4)
if args.train:
    print(model(x.to(device)).tolist())
else:
    print(model(x.to(args.eval_device)).tolist())
