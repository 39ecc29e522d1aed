# gpus: 0
import torch
from torch import nn

model = nn.Linear(2, 1)


def losses_of(x, with_penalty):
    fit = model(x).pow(2).mean()
    if with_penalty:
        penalty = nn.functional.mse_loss(model(x), x[:, :1])
    else:
        penalty = 0
    return dict(penalty=penalty, loss=fit + penalty)


def run_epoch(batches, with_penalty):
    total = other = 0
    for x in batches:
        losses = losses_of(x, with_penalty)
        losses["loss"].backward()
        total += losses["penalty"].item() if hasattr(losses["penalty"], "item") else losses["penalty"]
        other += losses["penalty"]
    print(float(total) >= 0, float(other) >= 0)


for flag in map(bool, range(2)):
    run_epoch(torch.ones(2, 3, 2), flag)
