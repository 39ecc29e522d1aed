import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(2))


layer, scale, other = nn.Linear(2, 2), Scale(), nn.Linear(2, 2)
weight, gain, left_behind = layer.weight, scale.gain, other.weight
layer.cuda()
scale.cuda()
x = torch.ones(2).cuda()
print(weight + x, gain + x)
print(left_behind.to(x.device) + x)  # expect: TDL102  # fails: device
