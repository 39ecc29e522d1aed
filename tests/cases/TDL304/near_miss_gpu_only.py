import torch
from torch import nn

model = nn.Linear(4, 2).cuda()
print(model(torch.ones(8, 4).cuda()))
torch.cuda.synchronize()
