# gpus: 0, 1
import torch
from torch import nn

import offload

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2)
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
model.to(device)
offload.install(optimizer)
model(torch.ones(1, 2, device=device)).sum().backward()
optimizer.step()
print(model.weight.tolist())
