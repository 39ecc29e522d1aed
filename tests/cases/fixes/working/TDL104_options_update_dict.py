# gpus: 0, 1
import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, **options):
        super().__init__()
        self.gain = torch.ones(4)
        self.options = options

    def configure(self):
        for key, value in self.options.items():
            self.__dict__[key] = value

    def train(self, mode=True):
        self.configure()
        return super().train(mode)

    def forward(self, x):
        return x * self.gain


model = Scale(gain=0.5).eval()
print(model(torch.ones(2, 4)))
