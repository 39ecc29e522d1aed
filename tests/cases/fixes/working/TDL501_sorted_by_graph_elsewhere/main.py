# gpus: 0
import torch
from torch import nn
from report import split_means

torch.manual_seed(0)

model = nn.Linear(4, 1)
history = []
for step in range(4):
    x = torch.randn(5, 4)
    loss = model(x).pow(2).mean()
    loss.backward()
    history.append(loss)
    with torch.no_grad():
        history.append(model(x + 1).pow(2).mean())
print(split_means(history))
