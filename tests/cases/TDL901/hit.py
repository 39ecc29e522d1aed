import torch
from torch import nn

model = nn.Linear(4, 2).cuda()  # expect: TDL901
print(model(torch.ones(8, 4, device="cuda")))  # expect: TDL901
