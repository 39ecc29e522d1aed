"""Tempts a move of the agent's network, though `learn` is never called and another file runs it on the host."""

# gpus: 0, 1, 2
import torch
from torch import nn
from rollout import play

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Agent:
    def __init__(self, device):
        self.device = device
        self.q = nn.Linear(3, 2)
    def learn(self, s):
        return self.q(torch.tensor(s).to(self.device)).argmax().item()
agent = Agent(device)
play(agent.q)
