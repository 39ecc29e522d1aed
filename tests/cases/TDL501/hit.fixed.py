import torch
from torch import nn

model = nn.Linear(4, 1)
losses = []
for _ in range(3):
    loss = model(torch.ones(8, 4)).mean()
    loss.backward()
    losses.append(loss.detach())  # expect: TDL501
assert losses[0].grad_fn is None  # fails: assertion
