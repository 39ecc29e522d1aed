import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.device = device

    def forward(self, x):
        bounds = torch.tensor([1.0, 2.0])
        return x * bounds

    def act(self, obs):
        return self(obs.to(self.device))
