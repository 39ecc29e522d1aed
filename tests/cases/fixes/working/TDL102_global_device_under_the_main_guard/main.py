"""Tempts `.to(device)` in an imported class, though only the main guard defines `device`."""
# gpus: 0, 1, 2
import torch


torch.manual_seed(0)
from train import Agent
print(Agent().fc.weight.sum().item())
