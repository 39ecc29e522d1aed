"""Tempts a move of a field whose default is a tensor, though the YAML gives a number for it."""

# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from state import Stats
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


stats = Stats(**yaml.safe_load("mean: 0.5"))
model = Net().to(device)
for x, y in loader:
    print(model(x.to(device) - stats.mean).sum().item())
