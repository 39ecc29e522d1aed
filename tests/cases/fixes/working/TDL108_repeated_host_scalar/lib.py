import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x, shape):
        floor = torch.zeros((), device=x.device)
        gain = torch.abs(x).repeat(shape)
        noise = torch.ones(3)
        if torch.cuda.is_available():
            noise = noise.cuda()
        return noise * gain + floor
