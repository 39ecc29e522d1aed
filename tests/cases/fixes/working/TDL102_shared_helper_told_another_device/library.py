import torch


def shift(rows, spare, device):
    spare = spare.to(device)
    offset = torch.arange(4.0)
    return (rows + offset).tolist(), spare.tolist()
