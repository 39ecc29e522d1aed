# gpus: 2
import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2).to("cuda:0"), device_ids=[1, 0])  # expect: TDL410 (error)
print(model(torch.ones(8, 4, device="cuda:0")))  # fails: device
