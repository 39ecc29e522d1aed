# gpus: 0, 1
import torch
from torch.cuda import memory_cached


def report():
    cached = memory_cached()
    import torch.distributed

    print(cached, torch.distributed.is_initialized())


report()
