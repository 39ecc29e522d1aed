import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

MEAN = torch.zeros(4)


def center(x):
    return nn.functional.relu(x.to(device) - MEAN)
