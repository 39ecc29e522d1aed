# gpus: 0
import torch
import torch.nn as nn
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
model = nn.DataParallel(net)
x = torch.randn(8, 4).to(device)
ps = {k: v.detach() for k, v in net.named_parameters()}
g = torch.func.grad(lambda p: torch.func.functional_call(net, p, (x,)).sum())(ps)
print(g["fc.bias"].tolist(), round(model(x).sum().item(), 4))
