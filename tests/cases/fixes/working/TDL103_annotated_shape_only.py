# gpus: 0, 1
import torch
from torch import nn


class Ragged:
    def __init__(self, rows):
        self.rows = rows
        self.shape = (len(rows),)

    def __mul__(self, weights):
        return [row * weight for row, weight in zip(self.rows, weights)]


class Decay(nn.Module):
    def forward(self, x: torch.Tensor):
        weights = torch.arange(x.shape[0])
        return x * weights


if __name__ == "__main__":
    print(Decay()(torch.ones(2)), Decay()(Ragged([torch.ones(1), torch.ones(2)])))
