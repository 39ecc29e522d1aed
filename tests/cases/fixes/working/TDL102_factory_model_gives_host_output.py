"""Tempts a move of the target, though the model from globals() gives its result on the CPU."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from torch.utils.data import DataLoader
class Detector(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 1)
    def forward(self, x):
        return self.fc(x) if self.training else self.fc(x).detach().cpu()
import importlib
def build(name):
    return globals()[name]()
model = build("detector".title()).to(device)
model.eval()
for batch in DataLoader([{"x": torch.ones(3), "depth": torch.ones(1)}] * 4, batch_size=2):
    out = model(batch["x"].to(device))
    print((out - batch["depth"]).abs().mean().item())
