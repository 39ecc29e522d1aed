import torch


def add_positions(x):
    return x + torch.arange(x.shape[1], device=getattr(x, "device", None))  # expect: TDL103 (warning)  # fails: device


globals()["add_positions"](torch.ones(2, 4).cuda())
