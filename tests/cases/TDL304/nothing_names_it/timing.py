import torch


def pick(use_cuda):
    return "cuda" if use_cuda else "cpu"


def wait():
    torch.cuda.synchronize()
