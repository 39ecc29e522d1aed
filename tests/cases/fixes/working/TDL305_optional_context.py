# gpus: 0, 1
from contextlib import contextmanager

import torch


@contextmanager
def optional(feature):
    try:
        yield
    except (AssertionError, RuntimeError):
        print("skipped", feature)


with optional("warm-up"):
    if torch.cuda.is_available:
        torch.zeros(8).cuda()
print(torch.ones(2).sum().item())
