"""Tempts `.to(cfg.device)` before a method sets the options by name."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from config import Config
cfg = Config()
model = nn.Linear(4, 2)
cfg.merge({"device": "cuda" if torch.cuda.is_available() else "cpu"})
print(model(torch.ones(1, 4).to(cfg.device)).sum().item())
