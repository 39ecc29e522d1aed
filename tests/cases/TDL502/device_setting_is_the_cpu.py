import torch


def doubled(rows: torch.Tensor, device="cpu"):
    return rows.to(device, non_blocking=True) * 2


def score(rows):
    return doubled(rows).sum()
