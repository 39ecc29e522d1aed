import torch
from elsewhere import Movable, load_spread


class Scaler:
    def __init__(self):
        self.mean = torch.zeros(4)
        self.spread = load_spread()

    def to(self, device):
        self.mean = self.mean.to(device)
        return self

    def forward(self, rows):
        return (rows - self.mean) / self.spread


class Inheriting(Movable):
    def __init__(self):
        self.mean = torch.zeros(4)
        self.spread = torch.ones(4)

    def to(self, device):
        self.mean = self.mean.to(device)
        return super().to(device)

    def forward(self, rows):
        return (rows - self.mean) / self.spread
