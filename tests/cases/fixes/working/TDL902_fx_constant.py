# gpus: 0, 1
import torch
import torch.fx
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        x = torch.relu(x)
        return x + torch.tensor([1.0, 2.0]).to(x.device)


print(torch.fx.symbolic_trace(Net())(torch.ones(2, 2)))
