def training_loop(accelerator, model, loader, optimizer):
    total = 0
    for batch in loader:
        loss = model(**batch).loss
        total += loss.float()  # bug
        accelerator.backward(loss)
        optimizer.step()
        optimizer.zero_grad()
    accelerator.print(total / len(loader))
