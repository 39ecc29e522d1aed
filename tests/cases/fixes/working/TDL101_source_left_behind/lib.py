import torch


def shift(device):
    x = torch.ones(3)
    x.to(device)
    return x + torch.ones(3, device=device), x
