import sys

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Gain(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(4))

    def forward(self, x):
        return x * self.gain


def build():
    return nn.Sequential(Gain()).to(device)


def main(options):
    model = runner = build()
    if len(options) > 3:
        runner = nn.DataParallel(model.cpu())
        runner = runner.to(device)
    runner(torch.ones(2, 4, device=device))


main(sys.argv)
