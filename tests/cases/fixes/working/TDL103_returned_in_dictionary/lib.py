import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        positions = torch.arange(x.size(0))
        return {"out": x + positions, "positions": positions}
