import torch


class Prioritized:
    def sample(self, n):
        return torch.randn(n, 4), torch.ones(n)


class Uniform:
    def sample(self, n):
        return torch.randn(n, 4), 1.0
