"""Tempts a move of the input of the half that stays on the CPU."""
# gpus: 0, 1

import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 2))
first = nn.Sequential(*list(net.children())[:1]).to(device)
rest = nn.Sequential(*list(net.children())[1:])
h = first(torch.ones(2, 4).to(device)).cpu()
print(rest(h).sum().item())
