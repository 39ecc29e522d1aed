"""Tempts `.cpu()` on an appended loss that is then divided in place."""
# gpus: 1
import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
model = nn.Linear(4, 2).to(device)
losses = []
with torch.no_grad():
    for x, y in loader:
        loss = F.cross_entropy(model(x.to(device)), y.to(device))
        losses.append(loss)
        loss /= 2
assert np.mean(losses) == np.mean([F.cross_entropy(model(x.to(device)), y.to(device)).item() / 2 for x, y in loader])
