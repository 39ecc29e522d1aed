import torch


def average(s):
    return {k: torch.stack([d[k] for d in s]).mean(0).tolist() for k in s[0]}
