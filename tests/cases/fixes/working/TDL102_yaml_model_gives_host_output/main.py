"""Tempts a move of the target, though the model that the YAML names gives its result on the CPU."""
# gpus: 0, 1, 2

import os
import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import yaml
from torch.utils.data import DataLoader
import models
cfg = yaml.safe_load(open(os.path.join(os.path.dirname(__file__), "config.yaml")))
model = getattr(models, cfg["arch"])().to(device)
model.eval()
for batch in DataLoader([{"x": torch.ones(3), "depth": torch.ones(1)}] * 4, batch_size=2):
    out = model(batch["x"].to(device))
    print((out - batch["depth"]).abs().mean().item())
