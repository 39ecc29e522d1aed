# gpus: 0, 1
import torch


def accelerated(values):
    x = torch.tensor(values)
    if torch.cuda.is_available:
        x = x.cuda()
    return x.half().sum().item()


try:
    total = accelerated([0.1, 0.2, 0.3])
except (AssertionError, RuntimeError):
    total = sum([0.1, 0.2, 0.3])
print(total)
