import torch

labels = torch.tensor([0, 2], device="cuda")
print(torch.eye(3, device="cuda")[labels])  # expect: TDL102  # fails: device
