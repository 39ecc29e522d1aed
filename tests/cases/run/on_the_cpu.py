# options: {"machine": "cpu"}
import torch
from torch import nn

assert not torch.cuda.is_available() and not torch.backends.mps.is_available() and torch.cuda.device_count() == 0
print(nn.Linear(2, 2).cuda()(torch.ones(2)))  # run: TDL304
