import torch

def spread(a, b):
    return torch.dist(a, b).item()
