import torch

class Store:
    def __init__(self):
        self.raw = torch.ones(3, 4)
    def __getattr__(self, k):
        return self.raw * 2
