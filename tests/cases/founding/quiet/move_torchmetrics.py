import torch
from torchmetrics.classification import MulticlassAccuracy

@torch.no_grad()
def accuracy(model, loader, device):
    acc = MulticlassAccuracy(num_classes=10)
    acc.to(device)
    for x, y in loader:
        acc.update(model(x.to(device)), y.to(device))
    return acc.compute().item()
