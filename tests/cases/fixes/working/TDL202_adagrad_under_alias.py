# gpus: 0, 1
import os

import torch
from torch import nn
from torch.optim import Adagrad as Optimizer

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2)
optimizer = Optimizer(model.parameters(), lr=0.1, initial_accumulator_value=0.5)
model.to(device)
if os.environ.get("TRAIN"):
    model(torch.ones(1, 2, device=device)).sum().backward()
    optimizer.step()
print(optimizer.state_dict()["state"][1]["sum"].numpy())
