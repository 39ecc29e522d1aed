import torch

def average(path):
    state = torch.load(path)
    return sum(v.numpy().sum() for v in state.values())
