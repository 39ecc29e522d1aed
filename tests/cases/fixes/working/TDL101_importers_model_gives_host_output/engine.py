import torch.nn.functional as F

def run(model, loader, device):
    total = 0
    for x, y in loader:
        x = x.to(device)
        y.to(device)
        total += F.cross_entropy(model(x), y).item()
    return total
