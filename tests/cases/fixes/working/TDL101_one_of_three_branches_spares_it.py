# gpus: 0, 1
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 2).to(device)


def main(mode):
    rows = torch.ones(4, 3)
    rows.to(device)
    if mode == 7:
        model(rows).sum().backward()
    elif mode == 8:
        print(model(rows))
    return rows


print(main(len(sys.argv)))
