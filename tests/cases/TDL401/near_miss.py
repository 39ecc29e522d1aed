# gpus: 2
import torch
from torch import nn


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("calls", torch.zeros(()))
        self.sizes = []

    def forward(self, x):
        self.calls += 1
        self.sizes.append(len(x))
        self.scratch = x.relu()
        return self.scratch.sum(1)


model = nn.DataParallel(Encoder().cuda())
model(torch.ones(8, 4))
assert model.module.calls == 1
assert model.module.sizes == [4, 4]
