"""Tempts a move of the state at the call, so that `forward` writes to a copy."""
# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Cell(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4)
    def forward(self, h):
        out = self.fc(h).detach()
        h.copy_(out)
        return out
class Agent:
    def __init__(self):
        self.cell = Cell().to(device)
        self.h = torch.zeros(4)
    def act(self):
        return self.cell(self.h).sum().item()
a = Agent()
assert a.act() != a.act()
