def score(model, loader, criterion):
    model.eval()
    history = []
    for x, y in loader:
        loss = criterion(model(x), y)
        history.append(loss)
    return float(sum(history))
