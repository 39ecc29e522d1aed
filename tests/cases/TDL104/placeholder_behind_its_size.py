# gpus: 0, 1
import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.size = 0
        self.offsets = torch.zeros(1)

    def forward(self, x):
        if self.size != x.size(1):
            self.size = x.size(1)
            self.offsets = torch.arange(self.size, device=x.device)
        return x + self.offsets


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Head().to(device)(torch.ones(2, 4, device=device)))
