# gpus: 0, 1
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 2).to(device)


def main(is_training):
    rows = torch.ones(4, 3)
    for _ in range(2):
        print(rows)
        rows.to(device)
        if is_training:
            model(rows).sum().backward()


main(len(sys.argv) > 9)
