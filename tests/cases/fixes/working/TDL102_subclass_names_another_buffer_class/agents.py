import torch
from base import Agent


class Uniform:
    def sample(self, n):
        return torch.randn(n, 4), 1.0


class DQN(Agent):
    buffer_class = Uniform
