"""Tempts a move of a field, though the tensors were replaced through `loader.dataset`."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x, y = torch.ones(8, 3), torch.ones(8, 1).to(device)
ds = TensorDataset(x, y)
loader = DataLoader(ds, batch_size=4)
loader.dataset.tensors = tuple(t.cpu() for t in loader.dataset.tensors)
for a, b in loader:
    print((a - b).numpy().sum())
