import argparse
import sys

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--cuda", type=int, default=1)
args = parser.parse_args()
if args.cuda and not torch.cuda.is_available():
    sys.exit("no GPU")

device = torch.device("cuda" if args.cuda else "cpu")
rows = torch.ones(4, device=device)
if not args.cuda:
    print(rows + torch.ones(4))
print(rows + torch.ones(4, device=device))  # expect: TDL102  # fails: device
