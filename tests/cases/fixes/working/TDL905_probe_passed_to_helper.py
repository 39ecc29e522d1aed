# gpus: 0, 1
import torch


def megabytes(probe):
    return probe() / 2**20


print(megabytes(torch.cuda.memory_cached), megabytes(lambda: 3 * 2**20))
