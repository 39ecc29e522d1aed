import torch
from torch import nn


class Scaled(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.layer = nn.Linear(4, 4)
        self.scale = nn.Parameter(torch.ones(4), requires_grad=False).to(device)

    def forward(self, x):
        return self.layer(x) * self.scale


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Scaled(device).to(device)(torch.ones(8, 4, device=device)))
