import torch

def write_checkpoint(state, filename):
    torch.save(state, filename)

def read_checkpoint(filename):
    print("loading", filename)
    return torch.load(filename)  # bug
