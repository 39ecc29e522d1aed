# gpus: 2
import torch
from torch import nn

from layers import Encoder

model = nn.DataParallel(Encoder().cuda())
model(torch.ones(8, 4))
assert model.module.features is not None  # fails: assertion
