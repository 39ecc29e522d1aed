# not run: it is written for torch 0.3
import numpy as np
import torch
from torch import nn

model, history = nn.Linear(4, 1).cuda(), []
for batch in torch.ones(2, 3, 4).cuda():
    loss = model(batch).sum()
    history.append(loss.data[0])
print(np.mean(history))
