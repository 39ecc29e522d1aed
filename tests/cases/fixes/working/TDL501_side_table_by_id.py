# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
model = nn.Linear(2, 1)
losses, batch_of = [], {}
for index, x in enumerate(torch.randn(20, 4, 2)):
    loss = model(x).pow(2).mean()
    loss.backward()
    losses.append(loss)
    batch_of[id(loss)] = index
print("hardest batch", batch_of.get(id(max(losses))))
