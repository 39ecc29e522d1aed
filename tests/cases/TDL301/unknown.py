import torch


def load(path, **options):
    return torch.load(path, **options)


def load_from(*arguments):
    return torch.load(*arguments)
