import torch
from torch import nn


class Normalise(nn.Module):
    def forward(self, x):
        return (x - torch.zeros(4).cuda()) / torch.ones(4).cuda()


assert isinstance(Normalise(), nn.Module)
