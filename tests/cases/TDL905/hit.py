import torch

with torch.cuda.amp.autocast():  # expect: TDL905
    print(torch.ones(4, device="cuda"))
