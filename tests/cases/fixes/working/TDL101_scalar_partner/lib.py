import torch


def padded(rows, device):
    x = torch.ones(rows)
    table = torch.zeros(3, device=device)
    x.to(device)
    return table + x, x
