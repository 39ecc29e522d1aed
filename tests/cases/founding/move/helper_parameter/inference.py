import torch

def score(model, items, device):
    model.eval()
    items.to(device)  # bug
    with torch.no_grad():
        result = model(items)
    return result.cpu()
