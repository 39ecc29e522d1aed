# gpus: 0, 1
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 2).to(device)


def main(is_training):
    store = torch.ones(2, 4, 3)
    rows = store[0]
    rows.to(device)
    store += 1
    print(rows.tolist())
    if is_training:
        model(rows).sum().backward()


main(len(sys.argv) > 9)
