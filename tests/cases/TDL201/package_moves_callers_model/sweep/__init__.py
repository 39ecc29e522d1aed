def first_step(model, optimizer, batch):
    model.to(batch.device)
    model(batch).sum().backward()
    optimizer.step()
