import torch

def evaluate(m): print(m(torch.zeros(1, 4)).shape)
def steps(m, loader, device):
    for x, y in loader: yield m(x.to(device)).sum().item()
