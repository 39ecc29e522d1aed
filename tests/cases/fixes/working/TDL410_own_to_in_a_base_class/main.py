# gpus: 0, 1
import torch
from torch import nn
from base import Tracked

torch.manual_seed(0)

class Net(Tracked):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


model = nn.DataParallel(Net())
print(round(model(torch.ones(4, 4)).sum().item(), 4))
