# gpus: 2
import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2), device_ids=list(range(torch.cuda.device_count())))
print(model(torch.ones(4, 4).cuda()).shape)
