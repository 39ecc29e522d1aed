import torch

from layers import Shift

traced = torch.jit.trace(Shift(), torch.ones(4))
assert traced(torch.ones(4)).is_cpu  # fails: assertion
