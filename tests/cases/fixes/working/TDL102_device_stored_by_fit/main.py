"""Tempts `.to(self.device)` in the constructor, though only `fit` stores the device."""
# gpus: 0
import torch

torch.manual_seed(0)
from agent import Agent
agent = Agent()
print(agent.fit(torch.ones(1, 4), "cuda" if torch.cuda.is_available() else "cpu"))
