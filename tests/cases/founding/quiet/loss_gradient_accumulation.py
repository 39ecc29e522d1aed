def train(model, loader, criterion, optimizer, accum=4):
    running = 0.0
    for i, (x, y) in enumerate(loader, 1):
        loss = criterion(model(x), y)
        loss /= accum
        loss.backward()
        running += loss.item()
        if i % accum == 0:
            optimizer.step()
            optimizer.zero_grad()
    return running
