# gpus: 0, 1
import torch
from torch import nn

from base import Extractor

model = Extractor()
model.head = nn.Identity()
model.prepare()
print(model(torch.ones(4, 2)))
