# gpus: 0, 1
import numpy as np
import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        return torch.sigmoid(x)


def as_list(method):
    return lambda self, x: method(self, x).tolist()


Net.forward = as_list(Net.forward)
device = "cuda" if torch.cuda.is_available() else "cpu"
net = Net().to(device)
out = net(torch.zeros(2, device=device))
print(np.array(out).tolist())
