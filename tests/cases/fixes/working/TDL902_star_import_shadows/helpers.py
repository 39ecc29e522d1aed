import torch


def tensor(*values):
    return torch.tensor(values, dtype=torch.float32)
