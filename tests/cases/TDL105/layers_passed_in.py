from torch import nn


class Chain(nn.Module):
    def __init__(self, layers):
        super().__init__()
        self.layers = list(layers)  # expect: TDL105

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


model = Chain([nn.Linear(4, 4), nn.Linear(4, 2)])
assert list(model.parameters())  # fails: assertion
