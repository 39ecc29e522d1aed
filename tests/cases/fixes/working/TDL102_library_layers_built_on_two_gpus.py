"""Tempts a move of a model whose library layers were each given a device."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
zoo = eval("nn")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        n = torch.cuda.device_count()
        self.places = ["cuda:0", f"cuda:{n - 1}"] if n else ["cpu", "cpu"]
        self.blocks = nn.ModuleList(zoo.Linear(3, 3, device=d) for d in self.places)
    def forward(self, x):
        for block, d in zip(self.blocks, self.places):
            x = block(x.to(d))
        return x
net = Net()
print(net(torch.ones(2, 3).to(device)).sum().item())
