import torch
from torch import nn


class Instance(nn.Module):
    def forward(self, x):
        return nn.InstanceNorm2d(4, affine=True)(x)  # expect: TDL106  # fails: device


class Batch(nn.Module):
    def forward(self, x):
        return nn.BatchNorm2d(4, track_running_stats=False)(x)  # expect: TDL106


Instance().cuda()(torch.ones(2, 4, 3, 3).cuda())
