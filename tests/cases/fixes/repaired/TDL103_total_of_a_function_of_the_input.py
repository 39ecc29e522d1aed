# gpus: 1
import torch
from torch import nn


class Penalty(nn.Module):
    def forward(self, rows):
        total = torch.tensor(0.0)
        total += torch.sum((rows - rows.shape[0]) ** 2)
        return total


print(globals()["Penalty"]()(torch.ones(2, 3).cuda()).shape)
