"""Tempts a move under the flag's first value, though the config module then updates its globals."""

# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
import config

config.load("USE_CUDA: false")
torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


model = Net()
for x, y in loader:
    if config.USE_CUDA:
        x = x.to(config.DEVICE)
    print(model(x).sum().item())
