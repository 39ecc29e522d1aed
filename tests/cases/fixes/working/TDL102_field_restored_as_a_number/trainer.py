import torch
from torch import nn


class Trainer:
    def __init__(self, device):
        self.device = device
        self.model = nn.Linear(4, 2).to(device)
        self.obs_mean = torch.zeros(4)

    def fit(self, loader):
        for x, y in loader:
            print(self.model(x.to(self.device) - self.obs_mean).sum().item())
