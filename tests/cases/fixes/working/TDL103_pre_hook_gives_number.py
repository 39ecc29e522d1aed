# gpus: 0, 1
import torch
from torch import nn


def as_number(module, args):
    return (args[0].mean().item(),)


class Schedule(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_forward_pre_hook(as_number)

    def forward(self, t):
        return t * torch.arange(4.0)


model = Schedule()
print(model(torch.ones(4)))
