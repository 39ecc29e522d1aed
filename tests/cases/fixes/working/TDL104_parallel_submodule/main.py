# gpus: 0, 1
import torch
from torch import nn
from lib import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
net.fc = nn.DataParallel(net.fc)
net.offset = net.offset.to(device)
print(net(torch.ones(2, 3)).tolist())
