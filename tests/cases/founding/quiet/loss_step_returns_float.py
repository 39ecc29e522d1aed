def step(model, x, y, criterion, opt):
    loss = criterion(model(x), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    return loss.item()

def fit(model, loader, criterion, opt):
    losses = []
    for x, y in loader:
        loss = step(model, x, y, criterion, opt)
        losses.append(loss)
    return losses
