# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
model = nn.Linear(2, 1)
losses = []
for x in torch.randn(20, 4, 2):
    loss = raw = model(x).pow(2).mean()
    loss.backward()
    losses.append(loss)
    raw.data = raw.data.clamp(max=0.25)
print(torch.stack(losses).tolist())
