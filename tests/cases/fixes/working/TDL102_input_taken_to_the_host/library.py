import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(3, 3)

    def training_step(self, batch):
        return torch.mm(self.layer(batch.cpu()), torch.ones(3, 3))
