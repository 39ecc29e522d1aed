# gpus: 0, 1
import os

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
epochs = int(os.environ.get("EPOCHS", "0"))
model = nn.Linear(2, 2)
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1, initial_accumulator_value=0.5)
scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 1)
model.to(device)
for _ in range(epochs):
    model(torch.ones(1, 2, device=device)).sum().backward()
    optimizer.step()
    scheduler.step()
print(scheduler.optimizer.state_dict()["state"][1]["sum"].numpy())
