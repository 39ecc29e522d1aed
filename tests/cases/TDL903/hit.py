import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
weights = torch.ones(4)
for step in range(3):
    batch = torch.full((4,), step, device=device)
    print(batch * weights.to(device))  # expect: TDL903
