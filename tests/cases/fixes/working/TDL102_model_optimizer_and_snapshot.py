# gpus: 0, 1
import os
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
torch.save(model.state_dict(), "initial.pt")
for epoch in range(int(os.environ.get("EPOCHS", "0"))):
    x = torch.ones(2, 4, device=device)
    model(x).sum().backward()
    optimizer.step()
print(np.asarray(torch.load("initial.pt")["0.bias"]).tolist())
