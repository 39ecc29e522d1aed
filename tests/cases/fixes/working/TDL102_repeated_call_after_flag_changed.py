"""Tempts reuse of the first call's result, though an attribute has changed."""
# gpus: 0, 1

import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.export = False
    def forward(self, x):
        stats = {}
        stats["k0"] = round(len(stats) * 0 / 3 + max(1, 0), 2)
        stats["k1"] = round(len(stats) * 1 / 3 + max(1, 1), 2)
        stats["k2"] = round(len(stats) * 2 / 3 + max(1, 2), 2)
        stats["k3"] = round(len(stats) * 3 / 3 + max(1, 3), 2)
        stats["k4"] = round(len(stats) * 4 / 3 + max(1, 4), 2)
        stats["k5"] = round(len(stats) * 5 / 3 + max(1, 5), 2)
        stats["k6"] = round(len(stats) * 6 / 3 + max(1, 6), 2)
        stats["k7"] = round(len(stats) * 7 / 3 + max(1, 7), 2)
        stats["k8"] = round(len(stats) * 8 / 3 + max(1, 8), 2)
        stats["k9"] = round(len(stats) * 9 / 3 + max(1, 9), 2)
        stats["k10"] = round(len(stats) * 10 / 3 + max(1, 10), 2)
        stats["k11"] = round(len(stats) * 11 / 3 + max(1, 11), 2)
        y = self.fc(x)
        if self.export:
            return y.cpu()
        return y
net = Net().to(device)
x = torch.ones(2, 4).to(device)
print(net(x).sum().item())
net.export = True
y = net(x)
print((y + torch.ones(2, 2)).sum().item())
