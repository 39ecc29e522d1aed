def train(model, loader, criterion, opt):
    running = 0
    for x, y in loader:
        loss = criterion(model(x), y)
        opt.zero_grad()
        loss.backward()
        opt.step()
        loss = loss.detach()
        running += loss
    return running / len(loader)
