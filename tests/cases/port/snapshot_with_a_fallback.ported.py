# gpus: 0, 1
import torch
from torch import nn
from device_choice import best_device, has_accelerator

device = best_device() if has_accelerator() else "cpu"
layer = nn.Linear(1, 1).to(device)
before = layer.weight.detach().cpu()  # left: on every machine
nn.init.zeros_(layer.weight)
print(before.abs().sum() > 0)
