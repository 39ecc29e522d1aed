import torch

from elsewhere import backend

print(torch.ones(4, device="cuda" if backend.is_available else "cpu"))
