import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Scorer:
    def __init__(self):
        self.head = nn.Linear(4, 1)

    def score(self):
        return self.head(torch.ones(2, 4, device=device))


class PlacedScorer(Scorer):
    def __init__(self):
        super().__init__()
        self.head.to(device)


PlacedScorer().score()
