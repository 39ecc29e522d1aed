import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.adjacency = torch.eye(2)

    def forward(self, x):
        h = x.view(2, 3)
        h = torch.relu(h)
        return self.adjacency @ h
