import torch

def to_device(o, device):
    if isinstance(o, dict): return {k: to_device(v, device) for k, v in o.items()}
    if isinstance(o, (list, tuple)): return [to_device(v, device) for v in o]
    return o.to(device)
def summary(m): print(m(torch.zeros(1, 4)).shape)
