# gpus: 0, 1
import torch


def report(counters):
    for name, counter in counters.items():
        print(name, counter())


def host_bytes():
    return 4096


report({"cached": torch.cuda.memory_cached, "host": host_bytes})
