import torch

class Config(dict):
    __getattr__ = dict.__getitem__
def resolve(c):
    if not torch.cuda.is_available(): c.update(device="cpu")
