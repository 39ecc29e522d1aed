"""Tempts a move under the flag's first value, though the YAML then sets the flag by name."""

# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
import argparse, yaml

torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


args = argparse.ArgumentParser().parse_args()
args.cuda = torch.cuda.is_available()
args.device = torch.device("cuda:0")
for k, v in yaml.safe_load("cuda: false").items():
    setattr(args, k, v)
model = Net()
for x, y in loader:
    if args.cuda:
        x = x.to(args.device)
    print(model(x).sum().item())
