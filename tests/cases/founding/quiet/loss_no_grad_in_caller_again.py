import torch

def _sum_losses(model, loader, criterion):
    total = 0
    for x, y in loader:
        total += criterion(model(x), y)
    return total

def validate(model, loader, criterion):
    with torch.no_grad():
        return _sum_losses(model, loader, criterion) / len(loader)
