from torch import nn


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = None

    def forward(self, x):
        self.features = x.relu()  # expect: TDL401
        return x
