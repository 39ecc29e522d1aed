import torch
from torch import nn


class Pipeline(nn.Module):
    def __init__(self, steps):
        super().__init__()
        self.steps = list(steps)

    def forward(self, x):
        for step in self.steps:
            x = step(x)
        return x


steps = nn.ModuleList([nn.Linear(3, 3), nn.Linear(3, 1)])
pipeline = Pipeline(steps).cuda()
steps.cuda()
print(pipeline(torch.ones(2, 3, device="cuda")))
