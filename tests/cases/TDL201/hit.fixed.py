import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
model.to(device)  # expect: TDL201
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model(torch.ones(8, 4, device=device)).sum().backward()
optimizer.step()
