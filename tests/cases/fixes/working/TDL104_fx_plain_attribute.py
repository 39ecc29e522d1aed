# gpus: 0, 1
import torch
import torch.fx
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.mix = torch.eye(4)

    def forward(self, x):
        return torch.matmul(x, self.mix)


graph = torch.fx.symbolic_trace(Net())
print(graph(torch.ones(2, 4)))
