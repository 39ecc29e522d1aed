import torch

def _mean_loss(model, loader):
    total = 0
    for x, y in loader:
        total += torch.nn.functional.cross_entropy(model(x), y)
    return total / len(loader)

def validate(model, loader):
    model.eval()
    with torch.no_grad():
        return _mean_loss(model, loader).item()
