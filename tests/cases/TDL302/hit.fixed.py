import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        return x + torch.ones(4).type_as(x.to(torch.get_default_dtype()))  # expect: TDL302


traced = torch.jit.trace(Shift(), torch.ones(4, device="cuda"))
print(traced(torch.ones(4)))  # fails: device
