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


torch.manual_seed(0)
model = nn.DataParallel(Net())
model.add_module("fc", nn.Linear(2, 5))
print(model.fc.out_features)
