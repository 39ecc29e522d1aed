import torch
from torch import nn
from lib import read

net = nn.Linear(2, 1)
if torch.cuda.is_available():
    net.cuda()
net.load_state_dict(read("c.pt"))
