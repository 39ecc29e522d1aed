import torch


def in_metres(length, unit):
    length.to(unit)
    return torch.tensor(length * 2)
