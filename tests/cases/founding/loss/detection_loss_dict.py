def train_detector(model, data_loader, optimizer):
    loss_hist = []
    for images, targets in data_loader:
        loss_dict = model(images, targets)
        losses = sum(l for l in loss_dict.values())
        optimizer.zero_grad()
        losses.backward()
        optimizer.step()
        loss_hist += [losses]  # bug
    return loss_hist
