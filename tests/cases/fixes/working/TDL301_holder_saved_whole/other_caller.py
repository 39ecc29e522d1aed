import torch
from torch import nn
from lib import Store

net = nn.Linear(2, 1)
if torch.cuda.is_available():
    net.cuda()
Store("c.pt").restore(net)
