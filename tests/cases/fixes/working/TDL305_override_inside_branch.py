# gpus: 0, 1
import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--debug", action="store_true")
args = parser.parse_args(["--debug"])
if torch.cuda.is_available:
    width = 16
    device = "cuda"
    if args.debug:
        device = "cpu"
else:
    device, width = "cpu", 4
print(torch.arange(width, device=device).sum().item())
