import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--no_cuda", action="store_true")
parser.add_argument("--mixed", action="store_true")
args = parser.parse_args()
args.cuda = not args.no_cuda and torch.cuda.is_available()
args.mixed = args.no_cuda and args.mixed and torch.cuda.is_available()
rows, edges = torch.ones(2), torch.ones(2)
if args.cuda:
    rows = rows.cuda()
if args.mixed:
    edges = edges.cuda()
