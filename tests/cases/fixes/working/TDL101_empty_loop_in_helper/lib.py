import torch


def report(x, shift, steps):
    for _ in range(steps):
        print((x + shift).tolist())


def run(device, steps):
    x = torch.ones(3)
    x.to(device)
    report(x, torch.ones(3, device=device), steps)
    return x
