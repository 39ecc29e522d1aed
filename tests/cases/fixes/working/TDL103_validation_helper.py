# gpus: 0, 1
import torch
from torch import nn


def require_tensor(value):
    if not torch.is_tensor(value):
        raise TypeError("expected a tensor")


class Net(nn.Module):
    def forward(self, x):
        offset = torch.ones(3)
        require_tensor(x)
        return torch.cat([x, offset])


net = Net()
for sample in (torch.zeros(2), [0.0, 1.0]):
    try:
        print(net(sample).tolist())
    except TypeError as error:
        print("skipped:", error)
