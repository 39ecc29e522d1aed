# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model.to(device)  # expect: TDL201
for epoch in range(3):
    if epoch == 2:
        optimizer = torch.optim.Adam(model.parameters())
    model(torch.ones(2, 4, device=device)).sum().backward()
    optimizer.step()
