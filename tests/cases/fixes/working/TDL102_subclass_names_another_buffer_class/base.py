import torch
from torch import nn


class PER:
    def sample(self, n):
        return torch.randn(n, 4), torch.ones(n)


class Agent:
    buffer_class = PER

    def __init__(self, device):
        self.device = device
        self.q = nn.Linear(4, 2).to(device)
        self.buffer = self.buffer_class()

    def learn(self):
        s, w = self.buffer.sample(4)
        print((self.q(s.to(self.device)).max(1)[0] * w).mean().item())
