# gpus: 2
import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2), device_ids=[0, 1])  # expect: TDL410 (error)
model.to("cuda:1")
print(model(torch.ones(8, 4, device="cuda:1")))  # fails: device
