import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.classes = 2

    def forward(self, x):
        return self.fc(x)


model = nn.DataParallel(Net())


def labels():
    return list(range(model.classes))
