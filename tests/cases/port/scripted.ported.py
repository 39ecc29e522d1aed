# not run: TorchScript reads its source from a file
import torch
from device_choice import best_device


@torch.jit.script
def ones():
    return torch.ones(2).cuda()  # left: TorchScript


def shift(x):
    return x + torch.ones(1).cuda()  # left: TorchScript


@torch.jit.script
def shifted(x):
    return shift(x)


def eager(x):
    return x.to(best_device())
