import torch
from torch import nn


class Meter:
    def __init__(self):
        self.model = nn.Linear(2, 1)
        self.losses = []

    def run(self):
        opt = torch.optim.SGD(self.model.parameters(), lr=0.1)
        for _ in range(3):
            loss = self.model(torch.ones(4, 2)).mean()
            loss.backward(retain_graph=True)
            self.losses.append(loss)
