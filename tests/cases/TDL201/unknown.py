import torch
from torch import nn

from elsewhere import chosen_parameters

model = nn.Linear(4, 2)
optimizer = torch.optim.SGD(chosen_parameters(), lr=0.1)
model.cuda()
optimizer.step()
