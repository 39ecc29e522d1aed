import torch

labels = torch.tensor([0, 2], device="cuda")
print(torch.eye(3).to(labels.device)[labels])  # expect: TDL102  # fails: device
