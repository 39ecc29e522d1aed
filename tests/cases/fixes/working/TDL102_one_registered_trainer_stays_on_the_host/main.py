"""Tempts a move of the model for one trainer, though the one that the YAML names runs it on the host."""

# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from trainers import make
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


cfg = yaml.safe_load("trainer: probe")
model = Net()
make(cfg["trainer"], model, device).fit(loader)
