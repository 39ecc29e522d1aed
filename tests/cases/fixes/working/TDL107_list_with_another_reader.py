# gpus: 0, 1
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)


def epoch(report):
    losses = []
    for _ in range(2):
        loss = model(torch.ones(1, 2, device=device)).sum()
        loss.backward()
        losses.append(loss.detach())
    if report:
        print(np.mean(losses))
    return torch.stack(losses) + torch.ones(2, device=device)


print(epoch(not torch.cuda.is_available()).tolist())
