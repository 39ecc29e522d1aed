import torch
from torch import nn

from elsewhere import load_batch

model = nn.Linear(4, 2).cuda()
model  # reveal: Module(cuda)
load_batch().data  # reveal: unknown: an unknown call gave it, `load_batch()`
print(model(load_batch()))
print(torch.ones(3, device="cuda") + load_batch())
