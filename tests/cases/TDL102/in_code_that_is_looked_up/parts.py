import torch


def spare():
    return torch.ones(4) + torch.ones(4, device="cuda")  # expect: TDL102 (error)  # fails: device
