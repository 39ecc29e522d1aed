"""Tempts assigning a move for a method that a subclass replaces."""

# gpus: 0, 1, 2
import sys
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Base:
    def __init__(self):
        self.model = nn.Linear(4, 2).to(device)

    def score(self, x):
        return self.model(x)

    def run(self):
        x = torch.randn(2, 4)
        x.to(device)
        if "--score" in sys.argv or not sys.argv[1:]:
            print(self.score(x))


class Baseline(Base):
    def score(self, x):
        return x.mean(1)


if "--gpu" in sys.argv:
    Base().run()
else:
    Baseline().run()
