import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        if torch.cuda.is_available():
            offset = torch.arange(3.0).cuda()
            h = torch.relu(x).view(-1, 3)
            return h + offset, x.is_cuda
        return x, False
