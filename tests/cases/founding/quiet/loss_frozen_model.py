import torch.nn.functional as F

def probe(model, loader):
    for p in model.parameters():
        p.requires_grad = False
    total = 0
    for x, y in loader:
        total += F.cross_entropy(model(x), y)
    return total.item()
