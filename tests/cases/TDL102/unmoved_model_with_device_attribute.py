import copy

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Stack(nn.Module):
    def __init__(self, layers):
        super().__init__()
        self.layers = layers
        self.device = device

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


print(Stack(copy.copy(*map(nn.ModuleList, [[nn.Linear(4, 2)]])))(torch.ones(3, 4)))
