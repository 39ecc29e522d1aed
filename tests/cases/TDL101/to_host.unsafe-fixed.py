import torch

scores = torch.ones(3, device="cuda")
scores = scores.cpu()  # expect: TDL101
print(scores.numpy())  # fails: device
