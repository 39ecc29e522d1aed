import torch

def dice_scores(unet, loader, device):
    scores = []
    for scan, seg in loader:
        scan.to(device), seg.to(device)  # bug
        with torch.no_grad():
            pred = unet(scan).sigmoid()
        scores.append((2 * (pred * seg).sum() / (pred + seg).sum()).item())
    return scores
