import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
batch = torch.ones(8, 4, device=device)
print(model(batch))  # expect: TDL102  # fails: device
