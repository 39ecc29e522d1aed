"""Tempts a move of a model that an imported class keeps, and runs on the host in another mode."""
# gpus: 0, 1, 2
import argparse
import torch
from torch import nn

torch.manual_seed(0)
from policy import Greedy
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

def main(args):
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    q = Net()
    if args.mode == "train":
        print(q(torch.ones(2, 4).to(device)).sum().item())
    else:
        policy = Greedy(q)
        print(policy.act([1., 2., 3., 4.]))
p = argparse.ArgumentParser(); p.add_argument("--mode", default="play")
main(p.parse_args())
