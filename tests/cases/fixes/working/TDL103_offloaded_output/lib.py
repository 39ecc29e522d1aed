import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 3)

    def forward(self, x):
        offset = torch.ones(x.size(0), 3)
        return self.fc(x) + offset
