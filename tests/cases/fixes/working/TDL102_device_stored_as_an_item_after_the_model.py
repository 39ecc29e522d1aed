"""Tempts `.to(cfg.device)` before `cfg["device"]` is stored."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
class Cfg(dict):
    __getattr__ = dict.__getitem__
    __setattr__ = dict.__setitem__
cfg = Cfg(lr=0.1)
model = nn.Linear(4, 2)
cfg["device"] = "cuda" if torch.cuda.is_available() else "cpu"
print(model(torch.ones(1, 4).to(cfg.device)).sum().item())
