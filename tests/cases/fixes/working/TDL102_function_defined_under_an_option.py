"""Tempts a move of the noise, though the other branch defines a function that gives a number."""

# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
import argparse

p = argparse.ArgumentParser()
p.add_argument("--noise", action="store_true")
args = p.parse_args()
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


if not args.noise:

    def noise():
        return 0.0
else:

    def noise():
        return torch.randn(2)


model = Net().to(device)
for x, y in loader:
    print((model(x.to(device)) + noise()).sum().item())
