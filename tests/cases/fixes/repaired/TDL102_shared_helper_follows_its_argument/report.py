import torch

from library import blur


def preview():
    return blur(torch.ones(4)).tolist()
