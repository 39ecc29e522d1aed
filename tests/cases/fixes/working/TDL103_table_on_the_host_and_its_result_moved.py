"""Tempts `device=x.device` for the indices of a table that stays on the host."""
# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Pos(nn.Module):
    def __init__(self):
        super().__init__(); self.e = nn.Embedding(4, 4)
    def forward(self, x):
        return x + self.e(torch.arange(x.size(0))).to(x.device)
print(Pos()(torch.ones(2, 4).to(device)).sum().item())
