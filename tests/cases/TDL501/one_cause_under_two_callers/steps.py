import torch
from meters import Totals
from torch import nn


class Trainer:
    def __init__(self):
        self.model = nn.Linear(4, 1)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)
        self.totals = Totals()

    def step(self, batch):
        loss = self.model(batch).sum()
        self.totals.add({"loss": loss})  # expect: TDL501
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
