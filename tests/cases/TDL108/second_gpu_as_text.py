# gpus: 2
import torch

GPU = "1"
rows = torch.ones(2).cuda("cuda:0")
print(rows + torch.ones(2).to(f"cuda:{GPU}"))  # expect: TDL108  # fails: device
