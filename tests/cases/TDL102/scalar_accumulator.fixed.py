import torch

total = torch.tensor(0.0, device="cuda")
total += torch.ones(3, device="cuda").sum()  # expect: TDL102  # fails: device
