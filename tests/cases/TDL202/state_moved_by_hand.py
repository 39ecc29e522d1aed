import torch
from torch import nn

model = nn.Linear(4, 2)
optimizer = torch.optim.Adagrad(model.parameters())
model.cuda()
for state in optimizer.state.values():
    for key, value in state.items():
        state[key] = value.cuda()
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()
