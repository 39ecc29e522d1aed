import numpy as np
import torch


def decay(times, use_torch):
    lib = torch if use_torch else np
    if use_torch:
        times = times.to(times.device)
    return lib.exp(-times)


def scaled(times, use_torch=False):
    if use_torch:
        lib = torch
    else:
        lib = np
    return lib.sin(times) * decay(times, use_torch)


print(scaled(torch.ones(3).cuda(), len(__name__) > 0))
