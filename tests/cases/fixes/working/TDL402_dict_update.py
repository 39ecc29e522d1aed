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


model = nn.DataParallel(Net())
model.__dict__.update({"classes": 10, "stride": 32})
print(model.classes)
