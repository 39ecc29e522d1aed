# gpus: 0, 1
import torch
from lib import Net

net = Net()
net.scale = 3
print(net(torch.arange(1.0, 31.0).view(10, 3)).tolist())
