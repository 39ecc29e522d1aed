def mark(model, epoch):
    model.label = f"epoch {epoch}"
