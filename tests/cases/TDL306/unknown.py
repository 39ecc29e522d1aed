import torch

from elsewhere import settings

if settings.device == "cuda":
    print(torch.ones(1))
