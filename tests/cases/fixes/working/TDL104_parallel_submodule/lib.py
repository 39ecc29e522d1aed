import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 3)
        self.offset = torch.ones(3)

    def forward(self, x):
        rows = x.size(0)
        return (self.fc(x) + self.offset) / rows
