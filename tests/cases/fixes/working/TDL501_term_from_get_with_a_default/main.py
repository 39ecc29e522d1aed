"""Tempts `.detach()` on what `get` gives, though that is its default, a number."""

# gpus: 0, 1, 2
import os

import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
t = 0
for x, y in loader:
    x, y = x.to(device), y.to(device)
    o = model(x)
    d = {"ce": F.cross_entropy(o, y)}
    if os.environ.get("A"):
        d["aux"] = o.mean()
    loss = sum(d.values())
    opt.zero_grad()
    loss.backward()
    opt.step()
    t += d.get("aux", 0)
print(t)
