"""Tempts `.to(self.device)` in the constructor, though the caller then sets the device to the CPU."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from agent import Agent
a = Agent()
a.device = torch.device("cpu")
print(a.act(torch.ones(1, 4)))
