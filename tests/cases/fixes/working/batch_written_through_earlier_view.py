"""Tempts assigning a batch's move, though an earlier view then writes to the batch."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.randn(8, 2)), batch_size=4)
model = nn.Linear(4, 2).to(device)
for x, y in loader:
    first = x[:, 0]
    x.to(device)
    if "--predict" in sys.argv:
        print(model(x).tolist())
    first.zero_()
    print(x.cpu().numpy())
