# gpus: 0, 1
import torch
import torch.nn as nn
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
model = nn.DataParallel(net)
x = torch.randn(8, 4).to(device)
init = {k: v.clone() for k, v in net.state_dict().items()}
for task in range(2):
    net.load_state_dict(init, assign=True)
    print(round(model(x).sum().item(), 4))
