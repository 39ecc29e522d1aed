# gpus: 0, 1
import torch
import torch.fx
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        noise = torch.randn(4)
        return torch.relu(x).view(-1, 4) + noise


torch.manual_seed(0)
graph = torch.fx.symbolic_trace(Net())
print(graph(torch.ones(2, 4)), graph(torch.ones(2, 4)))
