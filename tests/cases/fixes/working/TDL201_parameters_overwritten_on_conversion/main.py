"""Tempts a move before the optimizer, though another file makes each move replace the parameters."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
import setup
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1)
opt = torch.optim.SGD(model.parameters(), lr=.1)
model.to(device)
model(torch.ones(2, 4, device=device)).sum().backward()
opt.step()
print(model.bias.tolist())
