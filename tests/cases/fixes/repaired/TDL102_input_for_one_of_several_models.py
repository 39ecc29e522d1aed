# gpus: 1
import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Narrow(nn.Module):
    def __init__(self):
        super().__init__()
        self.only = nn.Linear(3, 2)

    def forward(self, rows):
        return self.only(rows)


class Wide(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(3, 8)

    def forward(self, rows):
        return self.first(rows)


def main(kind):
    if kind == 7:
        model = Narrow()
    elif kind == 8:
        model = getattr(nn, sys.argv[1])()
    else:
        model = Wide()
    model.to(device)
    for rows, _ in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4)), batch_size=2):
        print(model(rows).shape)


main(len(sys.argv))
