import torch


def scaled(device, shape):
    rate = torch.ones(*shape, dtype=torch.float32)
    rate.to(device)
    out = torch.ones(3, device=device) * rate
    return out, rate
