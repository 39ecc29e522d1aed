"""Tempts a move of a registered model whose constructor spreads it over the GPUs."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import argparse
from models import build
p = argparse.ArgumentParser(); p.add_argument("--arch", default="pipeline"); args = p.parse_args()
model = build(args.arch)
model.eval()
print(model(torch.ones(2, 3).to(device)).sum().item())
