def train_one_epoch(model, loader, criterion, optimizer, device):
    running_loss = 0.0
    for x, y in loader:
        x, y = x.to(device), y.to(device)
        optimizer.zero_grad()
        loss = criterion(model(x), y)
        loss.backward()
        optimizer.step()
        running_loss += loss  # bug
    return running_loss / len(loader)
