from torch import nn

from elsewhere import Transform


class Head(nn.Module):
    def forward(self, x):
        return Transform(x.size(1))(x)
