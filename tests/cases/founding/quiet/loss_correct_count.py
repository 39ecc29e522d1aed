def train(model, loader, criterion, opt):
    correct, total_loss = 0, 0.0
    for x, y in loader:
        logits = model(x)
        loss = criterion(logits, y)
        opt.zero_grad()
        loss.backward()
        opt.step()
        correct += (logits.argmax(1) == y).sum()
        total_loss += float(loss)
    return correct, total_loss
