import torch
import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        kernel = torch.ones(1, 1, 3, 3)
        out = F.conv2d(x, kernel)
        return out, kernel
