import torch

from elsewhere import destination

copied = torch.ones(4, device="cuda").to(destination(), non_blocking=True)
print(copied.sum())
