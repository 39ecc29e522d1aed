import torch
from torch import nn

from meters import Meter

model = nn.Linear(4, 1)
meter = Meter()
for _ in range(3):
    loss = model(torch.ones(8, 4)).mean()
    loss.backward()
    meter.update(loss.detach())  # expect: TDL501
assert meter.total.grad_fn is None  # fails: assertion
