"""Tempts a move of a module whose library layers have no weights, and whose buffer is used on the CPU."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
Blur = eval("nn.Tanh")
class Pre(nn.Module):
    def __init__(self):
        super().__init__()
        self.ops = nn.Sequential(Blur(), Blur())
        self.register_buffer("std", torch.ones(3))
    def forward(self, x):
        return self.ops(x)
    def denormalize(self, x):
        return x.cpu() * self.std
pre = Pre()
y = pre(torch.ones(2, 3).to(device))
print(pre.denormalize(y).sum().item())
