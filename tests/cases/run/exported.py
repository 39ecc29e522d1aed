import torch
from torch import nn

class Shift(nn.Module):
    def forward(self, x):
        return x + torch.ones(2).cuda()  # run: TDL302


x = torch.ones(2).cuda()
assert torch.export.export(Shift(), (x,)).module()(x).is_cuda
