"""Tempts `.to(self.device)` before the base class stores the device."""
# gpus: 0
import torch

torch.manual_seed(0)
from agent import Agent
agent = Agent("cuda" if torch.cuda.is_available() else "cpu")
print(agent.act(torch.ones(1, 4)))
