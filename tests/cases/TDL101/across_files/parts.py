import torch
from torch import nn


class Net(nn.Linear):
    def __init__(self):
        super().__init__(4, 2)


def make_batch():
    return torch.ones(8, 4)
