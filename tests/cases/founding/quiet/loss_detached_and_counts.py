def train(model, loader, criterion, optimizer):
    total, correct, predictions = 0, 0, []
    for x, y in loader:
        logits = model(x)
        loss = criterion(logits, y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.detach()
        correct += (logits.argmax(1) == y).sum()
        predictions.append(logits.argmax(1))
    return total, correct, predictions
