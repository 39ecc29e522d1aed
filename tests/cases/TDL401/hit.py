# gpus: 2
import torch
from torch import nn


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = None

    def forward(self, x):
        self.features = x.relu()  # expect: TDL401
        return self.features.sum(1)


model = nn.DataParallel(Encoder().cuda())
model(torch.ones(8, 4))
assert model.module.features is not None  # fails: assertion
