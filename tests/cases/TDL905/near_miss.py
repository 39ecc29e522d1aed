import torch

with torch.amp.autocast("cuda"):
    print(torch.ones(4, device="cuda"))
torch.set_default_dtype(torch.float64)
