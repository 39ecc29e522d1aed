# not run: pretend GPUs do not cast
import torch
from torch import nn
from device_choice import best_device

layer, buffer = nn.Linear(2, 2).to(best_device()), torch.zeros(1, 2, dtype=torch.bfloat16, device=best_device())
with torch.autocast(best_device(), dtype=torch.bfloat16):
    print(layer(buffer).shape)
