def fit(model, X, Y, cost_fn, optimizer, epochs):
    history = {"epoch": [], "train": []}
    for epoch in range(epochs):
        cost = cost_fn(model(X), Y)
        optimizer.zero_grad()
        cost.backward()
        optimizer.step()
        history["epoch"].append(epoch)
        history["train"].append(cost)  # bug
    return history
