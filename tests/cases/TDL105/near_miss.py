# gpus: 0, 1
import torch
from torch import nn


class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.ModuleList([nn.Linear(4, 4) for _ in range(2)])
        self.first = nn.Linear(4, 4)
        self.last = nn.Linear(4, 4)
        self.ends = [self.first, self.last]

    def forward(self, x):
        for layer in [*self.hidden, *self.ends]:
            x = layer(x)
        return x


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Stack().to(device)(torch.ones(2, 4, device=device)))
