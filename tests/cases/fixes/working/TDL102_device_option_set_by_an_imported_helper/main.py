"""Tempts `device=args.device` before an imported helper sets that option."""
# gpus: 0
import argparse
import torch

torch.manual_seed(0)
from utils import setup
def main():
    args = argparse.ArgumentParser().parse_args()
    weights = torch.tensor([1.0, 2.0])
    setup(args)
    x = torch.ones(1, 2).to(args.device)
    print((x * weights).sum().item())
main()
