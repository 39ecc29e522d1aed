import torch


def worker_count(device: torch.device | str = "cuda"):
    return 0 if str(device) == "cpu" else 2


def describe(device):
    return device, worker_count()


print(describe("cpu"))
