import torch
from torch import nn


class Pipeline(nn.Module):
    def __init__(self, steps):
        super().__init__()
        self.steps = list(steps)

    def forward(self, x):
        for step in self.steps:
            x = step(x)  # fails: device
        return x


pipeline = Pipeline([nn.Linear(3, 3), nn.Linear(3, 1)]).cuda()
print(pipeline(torch.ones(2, 3, device="cuda")))  # expect: TDL102
