import torch
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.pos = nn.Embedding(8, 4)
    def forward(self, n):
        return self.pos(torch.arange(n))
