import torch

def run_epoch(model, loader, optimizer, scaler):
    total = 0.0
    for x, y in loader:
        optimizer.zero_grad()
        with torch.autocast("cuda"):
            loss = torch.nn.functional.cross_entropy(model(x.cuda()), y.cuda())
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        total += loss / len(loader)  # bug
    return float(total)
