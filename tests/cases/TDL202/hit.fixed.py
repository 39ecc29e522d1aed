import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
model.to(device)  # expect: TDL202
optimizer = torch.optim.Adagrad(model.parameters())
model(torch.ones(8, 4, device=device)).sum().backward()
optimizer.step()  # fails: device
