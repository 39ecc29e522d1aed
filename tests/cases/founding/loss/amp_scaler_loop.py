import torch

def train_amp(model, loader, loss_fn, optimizer, scaler, device):
    seen = []
    for x, y in loader:
        with torch.autocast(device.type):
            loss = loss_fn(model(x.to(device)), y.to(device))
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()
        seen.append(loss)  # bug
    return sum(seen) / len(seen)
