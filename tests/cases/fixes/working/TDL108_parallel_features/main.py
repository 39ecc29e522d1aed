# gpus: 1, 2
import torch
from torch import nn
from lib import Net

torch.manual_seed(0)
net = Net().cuda()
net.fc = nn.DataParallel(net.fc)
print(net(torch.ones(2, 3)).tolist())
