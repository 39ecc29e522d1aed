from torch import inference_mode

@inference_mode()
def evaluate(model, loader, criterion):
    total = 0
    for x, y in loader:
        total += criterion(model(x), y)
    return total / len(loader)
