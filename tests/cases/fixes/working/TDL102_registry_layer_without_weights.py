"""The chosen layer has no weights, unlike the default."""
# gpus: 0, 1

import argparse
import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
p = argparse.ArgumentParser()
p.add_argument("--norm", default="LayerNorm")
args = p.parse_args(["--norm", "Identity"])
norm = getattr(nn, args.norm)(4)
print(norm(torch.ones(2, 4).to(device)).sum().item())
