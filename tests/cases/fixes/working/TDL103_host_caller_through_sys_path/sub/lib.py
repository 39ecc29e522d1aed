import torch
from torch import nn


def shift(x):
    return x + torch.ones(3)
