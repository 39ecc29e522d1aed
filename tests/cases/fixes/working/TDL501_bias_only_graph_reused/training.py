def accumulate(model, batches):
    total = 0
    for batch in batches:
        loss = model(batch).sum()
        loss.backward()
        total += loss
    return total
