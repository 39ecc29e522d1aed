import torch


def write(path):
    torch.save({"weight": torch.ones(2)}, path)


def read(path):
    return torch.load(path)
