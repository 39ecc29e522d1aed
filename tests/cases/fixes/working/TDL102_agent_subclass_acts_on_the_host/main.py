"""Tempts a move of the agent's network, though a subclass in another file replaces `act` and runs it on the host."""

# gpus: 0, 1, 2
import torch
from agents import Agent

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Actor(Agent):
    def act(self, s):
        return self.q(torch.tensor(s)).argmax().item()
print(Actor(device).act([1., 2., 3.]))
