import torch

from collections import namedtuple
Batch = namedtuple("Batch", "x y")
def load():
    return torch.utils.data.DataLoader([Batch(torch.ones(4), 1)] * 2)
