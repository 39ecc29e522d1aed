import torch
from torch import nn


class Shift(nn.Module):
    def offsets(self, x):
        offsets = torch.ones(4)
        if x.is_cuda:
            offsets = offsets.type_as(x.to(offsets.dtype))  # expect: TDL302
        return offsets

    def forward(self, x):
        return x + self.offsets(x)


traced = torch.jit.trace(Shift(), torch.ones(4, device="cuda"))
print(traced(torch.ones(4)))  # fails: device
