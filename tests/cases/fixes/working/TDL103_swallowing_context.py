# gpus: 0, 1
import torch
from torch import nn
from contextlib import contextmanager


@contextmanager
def best_effort():
    try:
        yield
    except TypeError:
        print("no statistics")


class Net(nn.Module):
    def forward(self, x):
        prior = torch.ones(3)
        with best_effort():
            print(torch.cat([x, prior]).sum().item())
        return len(x)


net = Net()
print(net(torch.ones(2)), net([1.0, 2.0]))
