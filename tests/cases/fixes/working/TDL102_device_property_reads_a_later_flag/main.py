"""Tempts `.to(cfg.device)` before the flag that this property reads is checked against the machine."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
from config import Config
def main():
    cfg = Config()
    model = nn.Linear(4, 2)
    cfg.cuda = cfg.cuda and torch.cuda.is_available()
    x = torch.ones(1, 4).to(cfg.device)
    print(model(x).sum().item())
main()
