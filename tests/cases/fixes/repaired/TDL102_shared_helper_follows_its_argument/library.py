import torch


def blur(rows):
    noise = torch.arange(4.0)
    rows = torch.relu(rows)
    return rows + noise
