# gpus: 0
import torch
import torch.nn as nn
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
model = nn.DataParallel(net)
x = torch.randn(8, 4).to(device)
model(x)
print(round(torch.vmap(net)(x.view(2, 4, 4)).sum().item(), 4))
