import torch


def restore(obj, path):
    for k, v in torch.load(path, map_location="cpu").items():
        setattr(obj, k, v)
