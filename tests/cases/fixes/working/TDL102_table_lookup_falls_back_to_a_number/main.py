"""Tempts a move of a table's entry, though `get` gives its default, a number."""

# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from stats import MEAN
import yaml

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


cfg = yaml.safe_load("data: mnist")
mean = MEAN.get(cfg["data"], 0.5)
model = Net().to(device)
for x, y in loader:
    print(model(x.to(device) - mean).sum().item())
