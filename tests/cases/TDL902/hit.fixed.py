import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(torch.zeros(4, 4, device=device))  # expect: TDL902
