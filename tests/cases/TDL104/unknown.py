from torch import nn

from elsewhere import make_factors


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.factors = make_factors()

    def forward(self, x):
        return x * self.factors
