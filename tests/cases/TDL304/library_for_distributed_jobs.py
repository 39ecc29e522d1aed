import torch
import torch.distributed as dist


def default_device():
    return "cuda" if torch.cuda.is_available() else "cpu"


def sharded_norm(norm):
    total = norm.cuda() ** 2
    dist.all_reduce(total)
    return total.sqrt()
