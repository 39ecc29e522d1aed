import torch
from torch import nn

net = nn.Linear(4, 1)
total = 0
for rows in torch.ones(3, 2, 4):
    loss = net(rows).sum()
    loss.backward()
    with torch.no_grad():
        total += loss
assert total.grad_fn is None
