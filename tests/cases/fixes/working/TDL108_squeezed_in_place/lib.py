import torch
from torch import nn


class Spread(nn.Module):
    def forward(self, reward):
        total = torch.sum(reward * torch.ones(3, device=reward.device)).reshape(1, 1)
        total.squeeze_()
        ramp = torch.arange(4.0)
        if torch.cuda.is_available():
            ramp = ramp.cuda()
        return total * ramp
