# gpus: 2
import torch
from torch import nn


class Encoder(nn.Module):
    def forward(self, x):
        self.features = x.relu()
        return x


model = nn.DataParallel(Encoder().cuda(), device_ids=[0])
model(torch.ones(8, 4))
assert model.module.features is not None
