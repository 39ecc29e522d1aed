import torch

with torch.amp.autocast("cuda"):  # expect: TDL905
    print(torch.ones(4, device="cuda"))
