"""Tempts drawing the input on the GPU, though the slice has no weights."""
# gpus: 0, 1

import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Sequential(nn.AvgPool1d(2), nn.Linear(2, 2)).to(device)
pool = nn.Sequential(*list(net.children())[:1])
x = torch.randn(2, 4)
y = pool(x)
print(y.sum().item(), y.device)
