import torch

from layers import Shift

traced = torch.jit.trace(Shift(), torch.ones(4, device="cuda"))  # expect: TDL302
print(traced(torch.ones(4)))  # fails: device
