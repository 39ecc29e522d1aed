# gpus: 0, 1
import torch
import torch.fx
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        rows = x.size(0)
        weights = torch.arange(4.0)
        return (x * weights).reshape(rows, -1) / len(weights)


print(torch.fx.symbolic_trace(Net())(torch.ones(2, 4)))
