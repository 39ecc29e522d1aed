def train(model, loader, criterion, opt, lam):
    for x, y in loader:
        loss = criterion(model(x), y)
        for p in model.parameters():
            loss += lam * p.abs().sum()
        opt.zero_grad()
        loss.backward()
        opt.step()
