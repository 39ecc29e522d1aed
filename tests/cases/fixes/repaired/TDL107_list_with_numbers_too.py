# gpus: 1
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)


def epoch():
    losses = []
    for step in range(2):
        loss = model(torch.ones(1, 2, device=device)).sum()
        loss.backward()
        if step:
            losses.append(loss.item())
        else:
            losses.append(loss.detach())
    return np.mean(losses)


print(epoch())
