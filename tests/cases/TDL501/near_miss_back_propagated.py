import torch
from torch import nn

model = nn.Linear(4, 1)
total, parts = 0, []
for _ in range(3):
    total += model(torch.ones(8, 4)).mean()
    parts.append(model(torch.zeros(8, 4)).mean())
total.backward()
torch.stack(parts).sum().backward()
assert model.weight.grad is not None
