"""Tempts a move of a model that goes in a dictionary to imported code, which runs it on the host."""
# gpus: 0, 1, 2
import argparse
import torch
from torch import nn

torch.manual_seed(0)
from tools import report
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

def main(args):
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = Net()
    if args.mode == "train":
        print(model(torch.ones(2, 4).to(device)).sum().item())
    else:
        report({"net": model})
p = argparse.ArgumentParser(); p.add_argument("--mode", default="report")
main(p.parse_args())
