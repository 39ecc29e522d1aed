# gpus: 0, 1
import torch
from torch import nn

from engine import train


class Losses:
    def __init__(self, output, target):
        self.fit = (output - target).pow(2).mean()
        self.size = output.abs().mean()

    def backward(self):
        (self.fit + self.size).backward()

    def item(self):
        return self.fit.item() + self.size.item()


torch.manual_seed(0)
model = nn.Linear(2, 1)
batches = [(torch.randn(4, 2), torch.randn(4, 1)) for _ in range(3)]
train(model, Losses, torch.optim.SGD(model.parameters(), lr=0.1), batches)
