# gpus: 0, 1
import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.grid = [torch.zeros(1)] * 2

    def forward(self, x):
        for i in range(2):
            if self.grid[i].shape != x.shape:
                self.grid[i] = torch.ones(x.shape).to(x.device)
            x = x + self.grid[i]
        return x


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Head().to(device)(torch.ones(2, 4, device=device)))
