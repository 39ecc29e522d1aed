import torch
import torch.nn.functional as F
from torch import nn


class Balanced(nn.Module):
    def __init__(self):
        super().__init__()
        self.seen = torch.zeros(2)

    def forward(self, out, y):
        self.seen += torch.bincount(y, minlength=2)
        return F.cross_entropy(out, y.to(out.device), weight=(1 / self.seen).to(out.device))
