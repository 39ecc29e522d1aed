# gpus: 0, 1
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def scaled(rows, gains):
    return rows * gains if gains is not None else rows + 1


def main(with_gains):
    gains = torch.ones(3).to(device) if with_gains else None
    rows = torch.arange(3.0)
    print(scaled(rows, gains))


main(len(sys.argv) > 9)
