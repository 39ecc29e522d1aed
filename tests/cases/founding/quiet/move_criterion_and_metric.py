def score(logits, y, criterion, accuracy):
    criterion.to(logits.device)
    accuracy.to(logits.device)
    y = y.to(logits.device)
    accuracy.update(logits, y)
    return criterion(logits, y).item()
