import torch
from torch import nn


class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(4, 4) for _ in range(2)])  # expect: TDL105

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)  # fails: device
        return x


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Stack().to(device)(torch.ones(2, 4, device=device)))
