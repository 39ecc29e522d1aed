import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
masks = [torch.ones(4), torch.zeros(4)]
for mask in masks:
    mask = mask.to(device)  # expect: TDL101
print(masks[0] * torch.ones(4, device=device))  # fails: device
