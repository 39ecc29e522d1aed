import torch
from torch import nn


class Judge:
    def __init__(self, model):
        self.model = model
        self.history = []

    def score(self, loader):
        self.model.eval()
        for rows, wanted in loader:
            loss = nn.functional.mse_loss(self.model(rows), wanted)
            self.history.append(loss)
