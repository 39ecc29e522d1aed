# gpus: 0, 1
import json

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
config = json.loads('{"train_device": "cpu"}')
model = nn.Linear(2, 1)
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
model.to(device)
print(model(torch.ones(1, 2, device=device)).item())
model.to(config["train_device"])
for _ in range(2):
    model(torch.ones(1, 2, device=config["train_device"])).sum().backward()
    optimizer.step()
print(model.weight.tolist())
