# gpus: 0, 1
import torch
import torch.nn as nn
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
model = nn.DataParallel(net)
x = torch.randn(8, 4).to(device)
prior = torch.zeros(4, device=device)
for task in range(2):
    net.center = prior
    print(round(model(x).sum().item(), 4))
