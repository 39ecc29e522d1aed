import torch


class Buffer:
    def sample(self, n):
        return torch.randn(n, 4), torch.ones(n)
