"""Tempts placing an argument for one branch, though the other has a device of its own."""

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
a = torch.ones(4).to(device)
b = torch.ones(4).to(args.eval_device)


def score(x):
    if args.train:
        return a * x
    return b * x


print(score(torch.randn(4)).tolist())
