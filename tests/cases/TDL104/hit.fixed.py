import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.factors = torch.ones(4)

    def forward(self, x):
        return x * self.factors.to(x.device)  # expect: TDL104  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Scale().to(device)(torch.ones(2, 4, device=device)))
