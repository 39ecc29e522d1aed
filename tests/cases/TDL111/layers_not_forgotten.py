import torch
from torch import nn


class Agent:
    """One layer is moved where it is used, and one is only saved."""

    def __init__(self):
        self.actor, self.critic, self.best = nn.Linear(4, 2), nn.Linear(4, 1), nn.Linear(4, 2)

    def to(self, device):
        self.actor.to(device)
        return self

    def judge(self, rows):
        self.critic.to(rows.device)
        return self.actor(rows), self.critic(rows)

    def remember(self):
        self.best.load_state_dict(self.actor.state_dict())


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
agent = Agent().to(device)
print(agent.judge(torch.ones(2, 4, device=device)))
agent.remember()
