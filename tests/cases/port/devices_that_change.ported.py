# gpus: 2
import torch
from torch import nn
from device_choice import best_device, unshared


class Base:
    def __init__(self):
        self.device = best_device()

    def ones(self):
        return torch.ones(1).to(best_device())


class OnHost(Base):
    def __init__(self):
        self.device = "cpu"


class Lazy(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(1, 1)

    def forward(self, x):
        x = unshared(x.to(best_device()))
        self.fc.to(best_device())
        return self.fc(x).device


def zeros(gpu=None):
    return torch.zeros(1, device=gpu)  # left: number of a GPU


print(OnHost().ones(), Lazy()(torch.ones(1)), zeros())
