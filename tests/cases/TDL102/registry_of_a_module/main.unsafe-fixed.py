import argparse

import torch

import zoo

parser = argparse.ArgumentParser()
parser.add_argument("--arch", default="wide")
args = parser.parse_args([])
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = zoo.__dict__[args.arch]().to(device)
print(model(torch.ones(2, 4).to(device)))  # expect: TDL102  # fails: device
