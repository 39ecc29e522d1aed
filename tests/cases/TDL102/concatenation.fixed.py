import torch

on_gpu = torch.ones(3, device="cuda")
print(torch.cat([torch.tensor([], device="cuda"), on_gpu]))  # expect: TDL102  # fails: device
