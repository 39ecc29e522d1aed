"""Tempts `device=x.device` for the input of a layer that stays on the host."""
# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class T(nn.Module):
    def __init__(self):
        super().__init__(); self.e = nn.Linear(1, 4)
    def forward(self, x, t):
        h = self.e(torch.tensor([float(t)]))
        return x + h.type_as(x)
print(T()(torch.ones(2, 4).to(device), 1).sum().item())
