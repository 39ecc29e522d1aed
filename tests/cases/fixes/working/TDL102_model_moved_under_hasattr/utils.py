import torch

def summary(m): print(m(torch.zeros(1, 4)).shape)
def move(o, device):
    if hasattr(o, "to"):
        return o.to(device)
    return o
