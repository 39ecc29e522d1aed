import torch
from torch import nn

scores = nn.Parameter(torch.arange(4.0))
losses = []


def accumulate():
    for step in range(100):
        loss = scores.mean() - scores.sum()
        loss.backward()
        losses.append(loss)
