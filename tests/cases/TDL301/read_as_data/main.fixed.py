# not run: the files come from elsewhere
import sys

import torch
from torch import nn


def lengths(path):
    return {name: len(rows) for name, rows in torch.load(path).items()}


def restore(net, path):
    kept = {name: rows for name, rows in torch.load(path, map_location="cpu").items() if "head" not in name}  # expect: TDL301
    net.load_state_dict(kept)


print(lengths(sys.argv[1]))
restore(nn.Linear(4, 2), sys.argv[2])
