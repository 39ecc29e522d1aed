# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.classes = 2

    def forward(self, x):
        return self.fc(x)


def count_classes():
    model = nn.DataParallel(Net())
    return model.classes


try:
    classes = count_classes()
except AttributeError:
    classes = 1000
print(classes)
