# gpus: 1
import torch
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
x = torch.randn(4, 4)
x.to(device)  # expect: TDL101
print(round(net(x).sum().item(), 4))
