import torch
from torch import nn


class Trainer:
    def __init__(self, device):
        self.device = device
        self.model = nn.Linear(2, 1).to(self.device)

    def probe(self, net):
        x = torch.ones(3, 2)
        return net(x).tolist()

    def fit(self):
        return self.probe(self.model)
