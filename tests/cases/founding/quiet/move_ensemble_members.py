import torch

@torch.no_grad()
def vote(members, x, device):
    x = x.to(device)
    for m in members:
        m.to(device)
    return torch.stack([m(x) for m in members]).mean(0)
