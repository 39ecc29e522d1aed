import torch


def shift(device):
    x = torch.tensor([0.1, 0.2])
    x.to(device)
    return x + torch.ones(2).to(device)
