import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--amp", action="store_true")
args = parser.parse_args([])
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
batch = torch.ones(2, 4)
if args.amp:
    with torch.autocast("cuda"):
        print(model(batch.to(device)))
else:
    print(model(batch))  # expect: TDL102  # fails: device
