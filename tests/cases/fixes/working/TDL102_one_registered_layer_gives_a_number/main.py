"""Tempts a move of the position code, though the registered layer that the YAML names gives 0."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Model
import yaml

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
cfg = yaml.safe_load("pos: none")
model = Model(cfg["pos"]).to(device)
for x, y in loader:
    print(model(x.to(device)).sum().item())
