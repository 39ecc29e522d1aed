# not run: each line needs what a pretend GPU lacks
import correlation_cuda  # left: compiled CUDA kernel
import numpy as np
import torch
import torch.distributed as dist
from apex import amp  # left: apex
from torch.utils.cpp_extension import load
from device_choice import best_device, unshared

fused = load("fused", ["fused.cu"])  # left: compiles a kernel
dist.init_process_group("nccl")  # left: NCCL
stream = torch.cuda.Stream()  # left: no counterpart
exact = torch.ones(2).double().to(best_device())  # left: float64
array = np.zeros(3)
data = torch.from_numpy(array)
data = data.to(best_device())  # left: float64
types = torch.cuda  # left: cannot be followed
batch_size = 64 // torch.cuda.device_count()  # left: is 0 without CUDA
autocast = torch.cuda.amp.autocast  # left: switched off
kept = torch.ones(2).cuda()  # noqa: TDL901


class Runner:
    def __init__(self, move):
        self.cuda = move

    def run(self, x, gpu=None):
        assert x.is_cuda  # left: stops the program
        x = unshared(x.to(gpu))  # left: number of a GPU
        return self.cuda(x)  # left: assigns itself


def correlate(x):
    if x.is_cuda:
        return correlation_cuda.forward(x, torch.zeros(1).cuda())
    return x


def read(path, **options):
    torch.load(path, map_location=best_device(1))
    return torch.load(path, **options)  # left: spread arguments


def to_gpu(storage, place):
    return storage.cuda(0)  # left: checkpoint's storage


def beside(x, rank):
    print(rank % torch.cuda.device_count(), torch.empty(1, pin_memory=torch.cuda.is_available()))  # left: is 0 without CUDA
    if isinstance(x, torch.cuda.FloatTensor):  # left: guards a move
        return torch.ones(1).to(best_device())
