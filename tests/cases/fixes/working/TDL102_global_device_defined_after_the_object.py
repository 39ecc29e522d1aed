"""Tempts `.to(device)` in a constructor that runs before the global is defined."""
# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
class Agent:
    def __init__(self):
        self.fc = nn.Linear(4, 2)
    def act(self, x):
        return self.fc(x.to(device))
agent = Agent()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(agent.act(torch.ones(1, 4)).sum().item())
