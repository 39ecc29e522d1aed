"""Tempts a move of the target for the default loss, though the chosen loss works on the CPU."""
# gpus: 0, 1

import argparse
import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import losses
p = argparse.ArgumentParser()
p.add_argument("--loss", default="mse")
args = p.parse_args(["--loss", "host"])
model = nn.Linear(4, 2).to(device)
out = model(torch.ones(2, 4).to(device))
target = torch.zeros(2, 2)
print(losses.__dict__[args.loss](out, target).item())
