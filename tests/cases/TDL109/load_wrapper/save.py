import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
torch.save(torch.ones(4, device=device), "weights.pt")
