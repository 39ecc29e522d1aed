import torch


def shifted():
    return torch.ones(3).cuda() + torch.ones(3)
