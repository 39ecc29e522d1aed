# gpus: 0, 1
import torch
from torch import nn
from torch.fx.experimental.optimization import fuse


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(1, 1, 1)
        self.norm = nn.BatchNorm1d(1)

    def forward(self, x):
        gain = torch.FloatTensor([1.0, 2.0])
        h = torch.relu(self.norm(self.conv(x))).view(-1, 2)
        return h * gain


fused = fuse(Block().eval())
print(fused(torch.ones(1, 1, 2)).shape)
