from torch import nn


class Chain(nn.Module):
    def __init__(self, *args):
        super().__init__()
        self.layers = tuple(args)  # expect: TDL105

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


model = Chain(nn.Linear(4, 4), nn.Linear(4, 2))
assert list(model.parameters())  # fails: assertion
