# gpus: 0, 1
import torch
from torch import nn
from optional import best_effort

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(nn.Linear):
    def prune(self):
        self.weight.data[:, 0] = 0

@best_effort
def compress(net):
    wrapped = nn.DataParallel(net)
    wrapped.prune()

net = Net(3, 2).to(device)
compress(net)
print(round(net(torch.ones(2, 3, device=device)).sum().item(), 4))
