"""Tempts a move under the flag's first value, though the parser then sets the flag."""
# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
import argparse
torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)
parser = argparse.ArgumentParser()
parser.add_argument("--cpu", dest="cuda", action="store_false")
args = argparse.Namespace()
args.cuda = torch.cuda.is_available()
parser.parse_args(["--cpu"], namespace=args)
if args.cuda:
    args.device = torch.device("cuda:0")
model = Net()
for x, y in loader:
    if args.cuda:
        x = x.to(args.device)
    print(model(x).sum().item())
