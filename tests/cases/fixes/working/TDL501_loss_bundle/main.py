# gpus: 0, 1
import torch
from torch import nn

from engine import train

torch.manual_seed(0)


class Losses:
    def __init__(self, output, target):
        self.parts = {"l1": (output - target).abs().mean(), "l2": (output - target).pow(2).mean()}

    def backward(self):
        sum(self.parts.values()).backward()

    def item(self):
        return sum(part.item() for part in self.parts.values())


model = nn.Linear(2, 1)
train(model, Losses, [(torch.ones(1, 2), torch.zeros(1, 1))] * 3, torch.optim.SGD(model.parameters(), lr=0.1))
