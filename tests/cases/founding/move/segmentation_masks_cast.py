import torch

def step(unet, sample, dice, device):
    scans, masks = sample["image"], sample["mask"]
    scans = scans.to(device)
    masks.to(device=device, dtype=torch.long)  # bug
    return dice(unet(scans), masks)
