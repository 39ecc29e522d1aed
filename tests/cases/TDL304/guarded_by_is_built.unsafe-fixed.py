import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2).to(device)
if torch.backends.cuda.is_built():
    rows = torch.ones(2, 2).to(device)  # expect: TDL304 (error)
