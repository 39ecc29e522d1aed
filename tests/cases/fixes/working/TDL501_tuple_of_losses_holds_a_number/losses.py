import torch.nn.functional as F


def criterion(o, y):
    ce = F.cross_entropy(o, y)
    return ce, 0.0
