# gpus: 0, 1
import torch
from torch import nn


class Mask(nn.Module):
    def forward(self, x, gain: float):
        h = torch.relu(x).view(-1, 3)
        weights = torch.tensor([gain, 2.0, 3.0])
        return h * weights + torch.eye(3)[0]


print(torch.jit.script(Mask())(torch.ones(3), 2.0).tolist())
