import torch


def train(model, loader, device):
    for x, y in loader:
        print(model(x.to(device)).sum().item())


def export(model, loader, device):
    print(model(torch.ones(1, 4)).tolist())
