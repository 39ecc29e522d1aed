import torch

def report(models):
    for name, m in models.items():
        print(name, m(torch.zeros(1, 4)).shape)
