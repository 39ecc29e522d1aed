# meta: yes
import torch
from torch import nn


class Net(nn.Linear):
    def forward(self, x):
        return x

    def to(self, device):
        print("called")


print(Net(1, 1).cuda().bias * 0 == 0, torch.ones(1).cuda())
