from torch import nn


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = None

    def forward(self, x):
        self.features = x.relu()
        return x
