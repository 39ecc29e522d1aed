import torch

from nets import Net

model = Net()
model.cuda()  # expect: TDL201
optimizer = torch.optim.Adam(model.parameters())
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()
