def train_batch(model, criterion, optimizer, x, y):
    optimizer.zero_grad()
    loss = criterion(model(x), y)
    loss.backward()
    optimizer.step()
    return loss.item()

def fit(model, criterion, optimizer, loader):
    losses = []
    for x, y in loader:
        loss = train_batch(model, criterion, optimizer, x, y)
        losses.append(loss)
    return losses
