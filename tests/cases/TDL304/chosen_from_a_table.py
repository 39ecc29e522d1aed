"""A function that a table holds under the key for CUDA runs only for that kind of device."""

import torch


def cuda_memory(device):
    return torch.cuda.get_device_properties(device).total_memory


def host_memory(device):
    return 2**30


MEMORY = {"cuda": cuda_memory, "cpu": host_memory}


def batch_size(x):
    return MEMORY[x.device.type](x.device) // x.numel()
