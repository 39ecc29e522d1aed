import torch
from torch import nn


class Trainer:
    def __init__(self):
        self.model = nn.Linear(4, 1)
        self.history = []

    def loss(self, batch):
        return self.model(batch).mean()

    def fit(self):
        for _ in range(3):
            loss = self.loss(torch.ones(8, 4))
            loss.backward()
            self.history.append(loss.detach())  # expect: TDL501


trainer = Trainer()
trainer.fit()
assert trainer.history[0].grad_fn is None  # fails: assertion
