import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x, step):
        floor = torch.zeros((), device=x.device)
        gain = torch.abs(x).gather(0, step)
        noise = torch.ones(3)
        if torch.cuda.is_available():
            noise = noise.cuda()
        return noise * gain / x.size(0) + floor
