import torch
from torch import nn


def read(path):
    return torch.load(path)
