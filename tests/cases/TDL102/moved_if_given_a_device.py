import torch
from torch import nn


def restored(map_location=None):
    layer = nn.Linear(4, 4)
    if map_location:
        layer = layer.to(map_location)
    return layer


def encode(x):
    return restored(x.device)(x)


print(encode(torch.ones(4, device="cuda")))
