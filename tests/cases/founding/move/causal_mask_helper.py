import torch as th

def causal_mask(size, device):
    mask = th.triu(th.ones(size, size), diagonal=1).bool()
    mask.to(device)  # bug
    return mask
