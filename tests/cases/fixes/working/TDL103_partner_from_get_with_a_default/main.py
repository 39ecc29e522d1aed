"""Tempts `device=w.device`, though `get` gives its default, a number."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
for x, y in loader:
    print(model(x.to(device)).sum().item())
