import torch
from torch import nn


class Stem(nn.Module):
    def __init__(self):
        super().__init__()
        self.trunk = nn.TransformerEncoderLayer(4, 2, 8)

    def forward(self, rows):
        return self.trunk.linear1(rows)  # fails: device


stem = Stem().cuda()
print(stem(torch.randn(3, 4).cuda()))  # expect: TDL102
