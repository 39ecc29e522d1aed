# not run: quantization needs a package of its own
import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--quantize", action="store_true")
parser.add_argument("--device", required=True)
args = parser.parse_args()
model = nn.Sequential(nn.Linear(4, 2)).to(args.device)
if args.quantize:
    model = torch.quantization.quantize_dynamic(model, {nn.Linear}, dtype=torch.qint8)
print(model(torch.ones(2, 4).to(args.device)))
