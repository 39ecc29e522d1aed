"""Tempts `.to()` on an LSTM's state from a replay buffer, which is a tuple."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from agent import Agent
class Buffer:
    def sample(self, n):
        return torch.ones(2, n, 3), (torch.zeros(1, n, 3, device=device), torch.zeros(1, n, 3, device=device))
print(Agent(device).learn(Buffer()))
