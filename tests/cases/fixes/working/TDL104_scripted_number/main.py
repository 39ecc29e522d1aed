# gpus: 0, 1
import torch
from lib import Net

net = Net()
net.scale = 1e-50
print(torch.jit.script(net)(torch.ones(2, 3, dtype=torch.float64)).tolist())
