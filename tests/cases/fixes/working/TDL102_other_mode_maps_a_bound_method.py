"""Tempts a move of a model whose method the other mode hands to `map`, with CPU inputs."""
# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Scorer:
    def __init__(self):
        self.model = nn.Linear(4, 2)
    def score(self, x):
        return self.model(x).sum().item()
import sys
if len(sys.argv) > 1:
    print(Scorer().score(torch.ones(1, 4).to(device)))
else:
    print(list(map(Scorer().score, [torch.ones(1, 4)])))
