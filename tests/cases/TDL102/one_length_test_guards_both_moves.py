import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


ids = list(range(torch.cuda.device_count()))
m = Net()
if len(ids) > 0:
    m.cuda()
x = torch.ones(3, 4)
if len(ids) > 0:
    x = x.cuda()
m(x)
