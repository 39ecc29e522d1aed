# gpus: 0, 1
import torch
from torch import nn
import importlib

lib = importlib.import_module("lib")


class Net(nn.Module):
    def forward(self, x):
        offset = torch.ones(x.size(0), 3)
        lib.offload(x)
        return x + offset


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Net()(torch.ones(2, 3, device=device)).tolist())
