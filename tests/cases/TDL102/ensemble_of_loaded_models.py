# not run: it needs saved models
import torch
from torch import nn


class Committee(nn.ModuleList):
    def __init__(self):
        super().__init__()

    def forward(self, rows):
        return torch.cat([member(rows) for member in self], 1)


def load(paths, device):
    committee = Committee()
    for path in paths:
        committee.append(torch.load(path, map_location=device)["model"].fuse().eval())
    return committee


def score(paths, rows):
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    return load(paths, device)(rows.to(device))
