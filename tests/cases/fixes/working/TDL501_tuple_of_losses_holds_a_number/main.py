"""Tempts `.detach()` on each part of the criterion's tuple, though one is 0.0."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net
from collections import defaultdict
from losses import criterion

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
run = defaultdict(float)
for x, y in loader:
    x, y = x.to(device), y.to(device)
    out = criterion(model(x), y)
    loss = out[0] + out[1]
    opt.zero_grad()
    loss.backward()
    opt.step()
    for i, v in enumerate(out):
        run[i] += v
print({k: float(v) for k, v in run.items()})
