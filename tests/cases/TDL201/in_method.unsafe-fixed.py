import torch
from torch import nn


def make_optimizer(model):
    return torch.optim.Adam(model.parameters())


class Trainer:
    def __init__(self, device):
        self.model = nn.Linear(4, 2)
        self.model.to(device)  # expect: TDL201
        self.optimizer = make_optimizer(self.model)

    def step(self, batch):
        self.model(batch).sum().backward()
        self.optimizer.step()


Trainer("cuda").step(torch.ones(8, 4, device="cuda"))
