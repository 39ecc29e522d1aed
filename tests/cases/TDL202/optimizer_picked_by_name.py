import os

import torch
from torch import nn


def make_optimizer(model):
    return getattr(torch.optim, os.environ.get("OPTIMIZER", "Adam"))(model.parameters())


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
optimizer = make_optimizer(model)
model(torch.ones(2, 4)).sum().backward()
optimizer.step()
model.to(device)  # expect: TDL202
model(torch.ones(2, 4, device=device)).sum().backward()
optimizer.step()  # fails: device
