import torch
from torch import nn


def window(size):
    taper = torch.hann_window(size)
    return taper


class Taper(nn.Module):
    def forward(self, x):
        return x * window(4).to(getattr(x, "device", None))  # expect: TDL103 (error)  # fails: device


globals()["Taper"]()(torch.ones(2, 4).cuda())
