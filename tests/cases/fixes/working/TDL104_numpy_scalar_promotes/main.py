# gpus: 0, 1
import numpy as np
import torch
from lib import Net

net = Net()
net.scale = 1 / np.sqrt(4)
print(net(torch.arange(6).view(2, 3)).dtype)
