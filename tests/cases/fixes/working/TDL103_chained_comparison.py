# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x, count):
        limit = torch.ones(3)
        return 0 < count < torch.cat([x, limit]).sum()


net = Net()
print(bool(net(torch.ones(2), 2)), net(None, 0))
