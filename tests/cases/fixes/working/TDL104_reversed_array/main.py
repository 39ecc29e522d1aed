# gpus: 0, 1
import numpy as np
import torch
from lib import Net

net = Net()
net.scale = np.linspace(0, 1, 3, dtype=np.float32)[::-1]
print(net(torch.ones(2, 3)).tolist())
