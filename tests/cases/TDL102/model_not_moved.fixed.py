import torch
from torch import nn

model = nn.Linear(4, 2).to("cuda")
print(model(torch.ones(8, 4, device="cuda")))  # expect: TDL102  # fails: device
