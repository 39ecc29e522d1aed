# not run: it downloads
import torch
from weights import restore

ADDRESSES = {"small": "https://download.pytorch.org/models/s.pth", "big": "https://download.pytorch.org/models/b.pth"}


def build(size):
    restore(torch.nn.Linear(2, 2).cuda(), ADDRESSES[size])
