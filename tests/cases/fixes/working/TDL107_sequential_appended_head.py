# gpus: 0
import numpy as np
import torch
from torch import nn


class TwoHeads(nn.Module):
    def forward(self, x):
        return x.sin(), x.cos()


device = "cuda" if torch.cuda.is_available() else "cpu"
net = nn.Sequential(nn.Linear(3, 2))
net.append(TwoHeads())
net.to(device)
with torch.no_grad():
    out = net(torch.ones(4, 3, device=device))
print(np.array(out).shape)
