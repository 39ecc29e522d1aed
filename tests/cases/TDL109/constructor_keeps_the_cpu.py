import torch
from torch import nn


class Agent:
    def __init__(self, size, device="cpu"):
        self.device = device
        self.policy = nn.Linear(size, 2).to(device)

    def act(self, state):
        return self.policy(state.to(self.device))


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
state = torch.ones(8, 4, device=device)
agent = Agent(4)  # expect: TDL109
assert agent.act(state).device == state.device  # fails: assertion
