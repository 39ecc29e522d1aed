# gpus: 0, 1
import torch
from torch import nn

device = "cuda" if torch.cuda.is_available() else "cpu"
layer = nn.Linear(1, 1).to(device)
before = layer.weight.detach().cpu()  # left: on every machine
nn.init.zeros_(layer.weight)
print(before.abs().sum() > 0)
