import torch

from training import build

model, optimizer = build()
model.cuda()  # expect: TDL202
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()  # fails: device
