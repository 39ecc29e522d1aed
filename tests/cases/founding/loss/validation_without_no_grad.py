def evaluate(model, loader, criterion, device):
    model.eval()
    val_loss = 0
    for x, y in loader:
        x, y = x.to(device), y.to(device)
        val_loss += criterion(model(x), y)  # bug
    print("validation loss", val_loss / len(loader))
    model.train()
