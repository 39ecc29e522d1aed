import torch
from torch import nn

class Center(nn.Module):
    def __init__(self, dim):
        super().__init__()
        self.register_buffer("mean", torch.zeros(dim))

    def forward(self, x):
        if self.training:
            self.mean = 0.9 * self.mean + 0.1 * x.detach().mean(0)  # bug
        return x - self.mean

def build(device):
    return nn.DataParallel(Center(128)).to(device)
