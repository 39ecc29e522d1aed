import torch

on_gpu = torch.ones(3, device="cuda")
print(torch.cat([torch.tensor([]).to(on_gpu.device), on_gpu]))  # expect: TDL102  # fails: device
