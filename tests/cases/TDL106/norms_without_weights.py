import torch
from torch import nn


class Norms(nn.Module):
    def forward(self, x):
        return nn.LayerNorm(4, 1e-5, False)(x) + nn.GroupNorm(1, 4, 1e-5, False)(x)


Norms().cuda()(torch.ones(2, 4).cuda())
