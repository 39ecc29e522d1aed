def train(svi, loader):
    epoch_loss = 0.0
    for x, _ in loader:
        loss = svi.step(x)
        epoch_loss += loss
    return epoch_loss / len(loader.dataset)
