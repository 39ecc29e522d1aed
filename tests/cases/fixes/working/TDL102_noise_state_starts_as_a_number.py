"""Tempts a move of the noise, though the other branch reads a state that is still 0."""

# gpus: 0

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


class OU:
    def __init__(self):
        self.state = 0

    def sample(self):
        self.state = 0.9 * self.state + torch.randn(2)
        return self.state


m = Net().to(device)
n = OU()
for t in range(2):
    if t > 0:
        noise = n.sample()
    else:
        noise = n.state
    print((m(torch.ones(4, device=device)) + noise).tolist())
