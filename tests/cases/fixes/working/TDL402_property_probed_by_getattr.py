# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.label = "net"

    def forward(self, x):
        return self.fc(x)


class Experiment:
    @property
    def title(self):
        model = nn.DataParallel(Net())
        return model.label


print(getattr(Experiment(), "title", "untitled"))
