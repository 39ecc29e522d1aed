import torch


def scaled(device, shape):
    rate = torch.tensor(0.5).repeat(shape)
    rate.to(device)
    out = torch.ones(3, device=device) * rate
    return out, rate
