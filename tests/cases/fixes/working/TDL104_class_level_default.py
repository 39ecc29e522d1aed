# gpus: 0, 1
import torch
from torch import nn


class Scale(nn.Module):
    gain = 1.0

    def __init__(self, per_channel):
        super().__init__()
        if per_channel:
            self.gain = torch.full((4,), 2.0)

    def forward(self, x):
        return x * self.gain


flags = {"per_channel": len(__name__) < 3}
model = Scale(flags["per_channel"])
print(model(torch.ones(2, 4)))
