# gpus: 0, 1
import torch
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def cpu_fallback(function):
    def wrapper(self, x):
        try:
            return function(self, x)
        except RuntimeError:
            return function(self, x.cpu())

    return wrapper


class Net(nn.Module):
    @cpu_fallback
    def shift(self, x):
        return x + torch.arange(x.size(0))


out = Net().shift(torch.ones(3, device=DEVICE))
print(out.tolist(), out.device)
