"""Tempts a move to "cuda:1" in a run that never uses that device."""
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
    device = torch.device("cuda:1" if torch.cuda.is_available() else "cpu")
    model = Net()
    if args.train:
        print(model(torch.ones(2, 4).to(device)).sum().item())
    print(sum(p.numel() for p in model.parameters()))
p = argparse.ArgumentParser(); p.add_argument("--train", action="store_true")
main(p.parse_args())
