import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        if torch.cuda.is_available():
            x = x.cuda()
        return x + 1
