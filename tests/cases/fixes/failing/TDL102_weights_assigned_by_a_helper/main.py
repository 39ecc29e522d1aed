"""Tempts a move of the model where it is built, though a helper then assigns host weights, so the same error is raised."""

# gpus: 1

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net
from export import load_npz

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net()
load_npz(model)
for x, y in loader:
    print(model(x.to(device)).tolist())
