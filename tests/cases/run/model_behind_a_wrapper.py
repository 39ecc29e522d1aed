import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(2, 2)

    def forward(self, x):
        return self.layer(x)  # run: TDL102


model = Net()  # born: TDL102
nn.Sequential(model)(torch.ones(2).cuda())
