import torch


def prepare(x):
    return x + 0.1 * torch.randn_like(x)
