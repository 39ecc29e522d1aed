from torch import nn

from elsewhere import make_step


class Pipeline(nn.Module):
    def __init__(self):
        super().__init__()
        self.steps = [make_step(), make_step()]

    def forward(self, x):
        for step in self.steps:
            x = step(x)
        return x
