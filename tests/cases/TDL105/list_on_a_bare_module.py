from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        stage = nn.Module()
        stage.blocks = [nn.Linear(4, 4), nn.Linear(4, 2)]  # expect: TDL105
        self.stage = stage

    def forward(self, x):
        for block in self.stage.blocks:
            x = block(x)
        return x


model = Net()
assert list(model.parameters())  # fails: assertion
