import torch
import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def forward(self, x, mix):
        floor = torch.zeros((), device=x.device)
        gain = F.linear(x, mix)
        noise = torch.ones(3)
        if torch.cuda.is_available():
            noise = noise.cuda()
        return noise * gain + floor
