"""Tempts a move of the input, though the callback took the model to the CPU."""
# gpus: 0, 1

import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def finish(callback):
    callback()
model = nn.Linear(4, 2).to(device)
finish(model.cpu)
print(model(torch.ones(2, 4)).sum().item())
