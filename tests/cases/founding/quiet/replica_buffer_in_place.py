import torch
from torch import nn

class Center(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.zeros(8))
        self.register_buffer("batches", torch.tensor(0))

    def forward(self, x):
        self.mean.mul_(0.9).add_(0.1 * x.detach().mean(0))
        self.batches += 1
        return x - self.mean

model = nn.DataParallel(Center().cuda())
