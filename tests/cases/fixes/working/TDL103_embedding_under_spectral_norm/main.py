"""Tempts `self.pos.weight.device`, though each read of that weight runs a power iteration."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from net import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
m = Net().to(device)
print(m(3).shape)
nn.utils.parametrizations.spectral_norm(m.pos)
for _ in range(3):
    m.zero_grad()
    m(30).pow(2).sum().backward()
    torch.optim.SGD(m.parameters(), lr=1).step()
print(m(1).tolist())
