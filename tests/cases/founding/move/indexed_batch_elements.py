import torch

def validate(net, batches, loss_fn, device):
    total = 0.0
    with torch.no_grad():
        for batch in batches:
            batch[0].to(device)  # bug
            batch[1].to(device)  # bug
            total += loss_fn(net(batch[0]), batch[1]).item()
    return total / len(batches)
