def validate(model, val_loader, loss_fn, device):
    model.eval()
    val_loss = 0
    for images, labels in val_loader:
        outputs = model(images.to(device))
        val_loss += loss_fn(outputs, labels.to(device))  # bug
    print("validation loss", val_loss / len(val_loader))
