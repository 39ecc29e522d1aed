# gpus: 1
import torch
from torch import nn


class Ramp(nn.Module):
    def forward(self, rows):
        return torch.arange(rows.shape[1]) * rows[:, :]


print(globals()["Ramp"]()(torch.ones(2, 3).cuda()).shape)
