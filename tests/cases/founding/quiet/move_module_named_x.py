import torch
from torch import nn
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = nn.Sequential(nn.Linear(4, 8), nn.ReLU())
x.to(device)
sample = torch.randn(2, 4, device=device)
with torch.no_grad():
    print(x(sample))
