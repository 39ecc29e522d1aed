def train(model, loader, criterion, optimizer):
    window = 0
    for i, (x, y) in enumerate(loader, 1):
        window += criterion(model(x), y)
        if i % 4 == 0:
            (window / 4).backward()
            optimizer.step()
            optimizer.zero_grad()
            window = 0
