# gpus: 2
import torch
from torch import nn

torch.manual_seed(0)
model = nn.DataParallel(nn.Linear(4, 2))
print(model(torch.ones(4, 4)).sum().item())
