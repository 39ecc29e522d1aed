"""Tempts `.to(args.device)` in a run that never uses that option, whose default is "cuda"."""
# gpus: 0, 1, 2
import argparse
import torch
from torch import nn

torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

def main(args):
    model = Net()
    if args.train:
        print(model(torch.ones(2, 4).to(args.device)).sum().item())
    print(sum(p.numel() for p in model.parameters()))
p = argparse.ArgumentParser(); p.add_argument("--train", action="store_true"); p.add_argument("--device", default="cuda")
main(p.parse_args())
