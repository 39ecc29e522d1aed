import torch
from torch import nn

model = nn.Linear(4, 2)
model.cuda()  # expect: TDL202
optimizer = torch.optim.Adam(model.parameters())
model(torch.ones(8, 4)).sum().backward()
optimizer.step()
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()  # fails: device
