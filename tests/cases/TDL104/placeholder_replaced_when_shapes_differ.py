import torch
from torch import nn


class Offsets(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)
        self.grid = torch.zeros(1)

    def forward(self, x):
        if self.grid.shape != x.shape[1:]:
            self.grid = torch.arange(x.shape[1], device=x.device)
        return self.layer(x) + self.grid


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Offsets().to(device)(torch.ones(8, 4, device=device)))
