import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        offsets = torch.ones(4)
        if x.is_cuda:
            offsets = offsets.cuda()
        return x + offsets
