import torch
from torch import nn


class Shift(nn.Module):
    def __init__(self, learnable):
        super().__init__()
        self.offset = nn.Parameter(torch.zeros(2)).requires_grad_(learnable)

    def forward(self, x):
        return x + self.offset


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Shift(True).to(device)(torch.ones(2, device=device)).shape)
