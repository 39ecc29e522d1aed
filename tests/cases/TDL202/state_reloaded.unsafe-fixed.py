import torch
from torch import nn

model = nn.Linear(4, 2)
model.cuda()  # expect: TDL201
optimizer = torch.optim.Adagrad(model.parameters())
optimizer.load_state_dict(optimizer.state_dict())
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()
