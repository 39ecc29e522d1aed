import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Trainer:
    def __init__(self):
        self.policy = nn.Linear(4, 2)

    @property
    def networks(self):
        return [self.policy]


class Algorithm:
    def __init__(self, trainer):
        self.trainer = trainer

    def place(self, where):
        for network in self.trainer.networks:
            network.to(where)


trainer = Trainer()
Algorithm(trainer).place(torch.ones(1, device=device).device)
print(trainer.policy(torch.ones(2, 4, device=device)))
