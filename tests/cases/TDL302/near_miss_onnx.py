# not run: it needs the onnx package
import torch
from torch import nn


def shift(x):
    return x + torch.ones(4).cuda() if x.is_cuda else x + 1


class Shift(nn.Module):
    def forward(self, x):
        return shift(x)


torch.onnx.export(Shift(), (torch.ones(4),), "shift.onnx")
