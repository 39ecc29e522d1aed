import torch

def orthogonal(m):
    m.weight.data.mul_(torch.ones(2, 3))
