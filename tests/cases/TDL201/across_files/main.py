import torch

from nets import Net

model = Net()
optimizer = torch.optim.Adam(model.parameters())
model.cuda()  # expect: TDL201
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()
