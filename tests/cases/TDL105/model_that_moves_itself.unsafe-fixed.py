import torch
from torch import nn


class Tower(nn.Module):
    def __init__(self, depth, device):
        super().__init__()
        self.floors = nn.ModuleList([nn.Linear(3, 3) for _ in range(depth)])  # expect: TDL105
        self.to(device)

    def forward(self, rows):
        for floor in self.floors:
            rows = floor(rows)  # fails: device
        return rows


Tower(2, "cuda")(torch.ones(2, 3, device="cuda"))
