import torch
from torch import nn


class Basis(nn.Module):
    def forward(self, times, step):
        assert times.is_cuda or torch.cuda.is_available()
        t = torch.flatten(times).gather(0, step)
        freqs = torch.arange(3.0).cuda()
        return t * freqs
