import torch
from torch import nn


class Agent:
    def __init__(self):
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.critic = nn.Linear(3, 2).to(self.device)

    def learn(self, buffer):
        states, rewards = buffer.sample(32)
        return self.critic(states.to(self.device)) + rewards.to(self.device)  # expect: TDL102 (warning)

    def learn_from_placed(self, buffer):
        states, rewards = buffer.sample(32)
        return self.critic(states) + rewards
