"""Tempts a move of the labels, though the loss that the YAML names needs them on the host."""

# gpus: 0, 1, 2
import os

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
import yaml
from losses import build_loss

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


cfg = yaml.safe_load(open(os.path.join(os.path.dirname(__file__), "c.yaml")))
model = Net().to(device)
criterion = build_loss(cfg["loss"])
for x, y in loader:
    loss = criterion(model(x.to(device)), y)
    loss.backward()
    print(loss.item())
