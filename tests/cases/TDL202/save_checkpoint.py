import torch
from torch import nn

model = nn.Linear(4, 2).cuda()
optimizer = torch.optim.Adam(model.parameters())
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()
torch.save(optimizer.state_dict(), "optimizer.pt")
