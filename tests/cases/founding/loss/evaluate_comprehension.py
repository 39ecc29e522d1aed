import torch
import torch.nn.functional as F

def evaluate(model, val_loader):
    model.eval()
    batch_losses = [F.cross_entropy(model(x), y) for x, y in val_loader]  # bug
    return torch.stack(batch_losses).mean().item()
