import torch
from torch import nn


class Smooth(nn.Module):
    def forward(self, x):
        return nn.functional.conv1d(x, torch.ones(1, 1, 3).to("cuda"))  # expect: TDL304 (warning)
