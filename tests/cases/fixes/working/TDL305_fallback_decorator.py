# gpus: 0, 1
import functools

import torch


def or_default(value):
    def decorate(function):
        @functools.wraps(function)
        def guarded():
            try:
                return function()
            except (AssertionError, RuntimeError):
                return value

        return guarded

    return decorate


@or_default(4)
def batch_size():
    device = "cuda" if torch.cuda.is_available else "cpu"
    return len(torch.zeros(64, device=device))


print(batch_size())
