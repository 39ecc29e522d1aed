from torch import nn

def step(c, x, device):
    c.to(device)
    d = (x * c).sum().item()
    nn.init.zeros_(c)
    return d
