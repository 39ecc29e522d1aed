# not run: it needs the onnx package
import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        if torch.cuda.is_available():
            x = x.cuda()
        return x + 1


torch.onnx.export(Shift(), (torch.ones(4),), "shift.onnx")
