import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.ones(4, device=device)
print(scores.cpu().numpy())  # expect: TDL107  # fails: device
