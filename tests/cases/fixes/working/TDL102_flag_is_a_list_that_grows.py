"""Tempts a repeat of the test `if gpus`, though the list has changed since the model's move."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
gpus = []
if torch.cuda.device_count() > 2:
    gpus.append(0)
model = nn.Linear(4, 2)
if gpus:
    model.cuda()
gpus.append(0)
x = torch.ones(3, 4)
print(model(x).tolist())
