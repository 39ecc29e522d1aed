"""The slice leaves out the only part that is on the CPU."""
# gpus: 0, 1

import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(4, 4)
        self.head = nn.Linear(4, 2)
net = Net()
net.body.to(device)
features = nn.Sequential(*list(net.children())[:-1])
print(features(torch.ones(2, 4).to(device)).sum().item())
