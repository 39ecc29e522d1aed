"""Tempts `.to(self.device)` in the constructor, though a subclass then sets the device to the CPU."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from agent import Agent
class HostAgent(Agent):
    def __init__(self):
        super().__init__()
        self.device = torch.device("cpu")
print(HostAgent().act(torch.ones(1, 4)))
