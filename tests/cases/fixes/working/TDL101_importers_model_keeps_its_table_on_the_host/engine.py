

def run(model, loader, device):
    model.to(device)
    model.eval()
    total = 0
    for x, ids in loader:
        ids.to(device)
        total += model(ids).sum().item()
    return total
