import torch

from elsewhere import settings

print(torch.ones(4, device=settings.device), "cuda")
