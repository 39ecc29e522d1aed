# gpus: 2
import torch
from torch import nn

model = nn.DataParallel(nn.Linear(4, 2))
optimizer = torch.optim.Adagrad(model.parameters())
model.cuda()  # expect: TDL202
model(torch.ones(8, 4).cuda()).sum().backward()
optimizer.step()  # fails: device
