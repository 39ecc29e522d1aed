import torch
from torch import nn

model = nn.Linear(2, 2)
optimizer = torch.optim.Adam(model.parameters())
model.cuda()
model(torch.ones(2).cuda()).sum().backward()
optimizer.step()
