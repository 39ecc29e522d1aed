# gpus: 0, 1
import torch


def reserved():
    if hasattr(torch.cuda, "memory_reserved"):
        return torch.cuda.memory_reserved()
    return torch.cuda.memory_cached()


print(reserved(), f"{torch.cuda.max_memory_cached() / 2**20:.1f} MiB")
