import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        if torch.cuda.is_available():
            x = x.cuda()  # expect: TDL302
        return x + 1
