import torch
from torch import nn


class Pool(nn.Module):
    def forward(self, x):
        return torch.mm(x, torch.ones(4, 1, device=x.device))


def export(example, path):
    traced = torch.jit.trace(Pool(), example)
    traced.save(path)
    return traced
