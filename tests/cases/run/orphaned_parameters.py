import torch
from torch import nn

with torch.device("meta"):
    model = nn.Linear(2, 2)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model.to_empty(device="cuda")  # run: TDL201
model(torch.ones(2).cuda()).sum().backward()
optimizer.step()
