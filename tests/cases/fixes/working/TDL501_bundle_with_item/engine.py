def train(model, criterion, optimizer, batches):
    history = []
    for x, y in batches:
        optimizer.zero_grad()
        loss = criterion(model(x), y)
        loss.backward()
        optimizer.step()
        print(loss.item())
        history.append(loss)
    print(len(history), "steps")
