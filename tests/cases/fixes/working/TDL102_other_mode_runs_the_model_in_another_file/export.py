import torch

def export(model):
    print(model(torch.ones(1, 3)).tolist())
