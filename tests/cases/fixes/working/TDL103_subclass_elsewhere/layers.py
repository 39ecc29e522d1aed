import torch
from torch import nn


class Noisy(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 3)

    def offset(self):
        return torch.ones(3)

    def forward(self, x):
        h = self.fc(x)
        offset = self.offset()
        return h + offset
