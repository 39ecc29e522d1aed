import torch
import torch.nn as nn

class Positions(nn.Module):
    def __init__(self, length, device):
        super().__init__()
        self.table = torch.arange(length).float().unsqueeze(1).sin()
        self.table.to(device)  # bug

    def forward(self, x):
        return x + self.table
