# a run reports: TDL501
import torch
from torch import nn

model = nn.Linear(4, 1).eval()


def score(batch):
    step_losses = []
    for position in range(batch.size(0)):
        step_loss = model(batch[position]).pow(2)
        step_losses.append(step_loss)
    return torch.stack(step_losses).mean().item()


print(score(torch.ones(3, 4)))
