import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def add_bias(scores):
    rows, columns, device = *scores.shape[-2:], scores.device
    return scores + torch.ones(rows, columns, device=device)


def restored(map_location=None):
    layer = nn.Linear(4, 4)
    if map_location is not None and map_location != "meta":
        layer = layer.to(map_location)
    return layer


print(add_bias(torch.ones(4, 4)), restored(device)(torch.ones(4, device=device)))
