import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Scale(nn.Module):
    def __init__(self, gain):
        super().__init__()
        self.gain = gain

    def forward(self, x):
        return x * self.gain


class Chain(nn.Module):
    def __init__(self, depth):
        super().__init__()
        self.gains = [nn.Parameter(torch.ones(4)) for _ in range(depth)]
        steps = []
        for i in range(depth):
            gain = self.gains[i]
            steps.append(Scale(gain))
        self.steps = nn.Sequential(*steps)

    def forward(self, x):
        return self.steps(x) + self.gains[0]


print(Chain(2).to(device)(torch.ones(3, 4, device=device)))
