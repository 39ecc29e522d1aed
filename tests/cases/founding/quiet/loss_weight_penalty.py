def train(model, loader, criterion, optimizer):
    for x, y in loader:
        loss = criterion(model(x), y)
        for p in model.parameters():
            loss += 1e-5 * p.abs().sum()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
