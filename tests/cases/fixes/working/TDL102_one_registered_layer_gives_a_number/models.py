import torch
from torch import nn


class Sin(nn.Module):
    def forward(self, n):
        return torch.arange(n).float().sin()


class NoPos(nn.Module):
    def forward(self, n):
        return 0


POS = {"sin": Sin, "none": NoPos}


class Model(nn.Module):
    def __init__(self, pos):
        super().__init__()
        self.pos = POS[pos]()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x + self.pos(x.size(1)))
