"""Tempts a move of the sample's weights, though the buffer that the option picks gives a number."""

# gpus: 0, 1, 2

import torch
from torch import nn
from replay import Prioritized, Uniform
import argparse

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
p = argparse.ArgumentParser()
p.add_argument("--uniform", action="store_true")
args = p.parse_args(["--uniform"])


class Agent:
    def __init__(self, args):
        self.q = nn.Linear(4, 2).to(device)
        self.buf = Uniform() if args.uniform else Prioritized()

    def learn(self):
        s, w = self.buf.sample(4)
        td = self.q(s.to(device)).max(1)[0]
        print((td * w).mean().item())


Agent(args).learn()
