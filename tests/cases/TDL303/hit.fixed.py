import torch
from torch import nn


class Shift(nn.Module):
    def forward(self, x):
        return x + x.new_ones(4, dtype=torch.get_default_dtype())  # expect: TDL303


traced = torch.jit.trace(Shift(), torch.ones(4))
traced.save("shift.pt")
print(traced(torch.ones(4, device="cuda")))  # fails: device
