"""Tempts a move of a number that a helper has put into a loader's batch."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from torch.utils.data import DataLoader
def add_schedule(batch, step):
    batch.update(beta=min(1.0, step / 10))
model = nn.Linear(3, 1).to(device)
for step, batch in enumerate(DataLoader([{"x": torch.ones(3), "y": torch.ones(1)}] * 4, batch_size=2)):
    add_schedule(batch, step)
    error = model(batch["x"].to(device)) - batch["y"].to(device)
    print((error * batch["beta"]).mean().item())
