# gpus: 0
import numpy as np
import torch
from torch import nn

device = "cuda" if torch.cuda.is_available() else "cpu"
net = nn.Sequential(nn.Conv1d(1, 1, 1), nn.AvgPool1d(2))
net[1] = nn.MaxPool1d(2, return_indices=True)
net.to(device)
with torch.no_grad():
    out = net(torch.ones(1, 1, 4, device=device))
print(np.array(out).shape)
