import torch
from torch import nn

from elsewhere import make_model

model = nn.DataParallel(make_model())
model(torch.ones(8, 4))
print(model.module.features)
