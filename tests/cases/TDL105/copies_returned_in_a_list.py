import copy

from torch import nn


def clones(layer, count):
    return [copy.deepcopy(layer) for _ in range(count)]


class Chain(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.layers = clones(layer, 3)  # expect: TDL105

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


model = Chain(nn.Linear(4, 4))
assert list(model.parameters())  # fails: assertion
