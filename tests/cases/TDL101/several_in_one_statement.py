import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
inputs, targets = torch.ones(2, 4), torch.ones(2, 4)
inputs.to(device), targets.to(device)  # expect: TDL101, TDL101
print(nn.Linear(4, 4).to(device)(inputs))  # fails: device
