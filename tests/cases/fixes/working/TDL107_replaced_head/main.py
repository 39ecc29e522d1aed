# gpus: 0, 1
import torch
from torch import nn
from lib import Net


class Labels(nn.Module):
    def forward(self, x):
        return x.argmax(1).tolist()


net = Net()
net.fc = Labels()
print(net(torch.eye(3)))
