import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Ranking(nn.Module):
    def __init__(self, options={}):
        super().__init__()
        self.norm = nn.BatchNorm1d(3) if options.get("normalise") else None

    def forward(self, distances):
        return (distances if self.norm is None else self.norm(distances)).softmax(1)


print(Ranking()(torch.ones(2, 3, device=device)))
