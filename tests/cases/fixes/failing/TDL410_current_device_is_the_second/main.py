"""Tempts a move to "cuda", which is the second GPU here, so the wrapper raises the same error."""

# gpus: 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from models import Net

torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
if torch.cuda.is_available():
    torch.cuda.set_device(torch.cuda.device_count() - 1)
model = nn.DataParallel(Net())
for x, y in loader:
    print(model(x).sum().item())
