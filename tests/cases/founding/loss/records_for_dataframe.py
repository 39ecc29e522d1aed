def train_and_record(model, loader, objective, optimizer, epochs):
    records = []
    for epoch in range(epochs):
        for features, labels in loader:
            loss = objective(model(features), labels)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            records.append({"epoch": epoch, "loss": loss})  # bug
    return records
