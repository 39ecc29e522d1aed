# gpus: 1, 2
import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2))
optimizer = torch.optim.Adam(model.parameters())
model.cuda()
model(torch.ones(8, 4).cuda()).sum().backward()
optimizer.step()
