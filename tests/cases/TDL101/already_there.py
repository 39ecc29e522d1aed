import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
encoder = nn.Linear(4, 2).to(device)
codes = encoder(torch.ones(3, 4, device=device))
codes.to(device)
print(codes + torch.ones(2, device=device))
