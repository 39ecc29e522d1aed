import torch


def write(wave, path):
    torch.save(torch.from_numpy(wave), path)
