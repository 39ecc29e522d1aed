import torch
from torch import nn


class Trainer:
    def __init__(self):
        self.model = nn.Linear(2, 1)
        self.history = []

    def fit(self, batches):
        for x in batches:
            loss = torch.mean(self.model(x) ** 2)
            self.history.append(loss)
            loss.backward()
