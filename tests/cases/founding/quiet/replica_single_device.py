import torch
from torch import nn

class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.calls = 0

    def forward(self, x):
        self.calls += 1
        return x

model = nn.DataParallel(Counter(), device_ids=[0])
model(torch.ones(4))
print(model.module.calls)
