# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
model = nn.Linear(2, 1)
losses = []
for x in torch.randn(20, 4, 2):
    loss = model(x).pow(2).mean()
    loss.backward()
    losses.append(loss)
    loss.unsqueeze_(0)
print(torch.cat(losses).tolist())
