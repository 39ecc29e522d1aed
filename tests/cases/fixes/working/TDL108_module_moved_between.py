# gpus: 2
import torch
from torch import nn

weight = nn.Parameter(torch.ones(2, 3, device="cuda:1"))
holder = nn.ParameterList([weight])
offset = torch.ones(3).cuda()
for part in holder.modules():
    part.cuda()
print((weight + offset).tolist())
