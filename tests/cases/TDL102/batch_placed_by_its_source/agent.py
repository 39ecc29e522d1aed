import torch
from torch import nn


class Agent:
    def __init__(self, device):
        self.device = torch.device(device)
        self.critic = nn.Linear(3, 1).to(self.device)

    def learn(self, batch):
        states, rewards = batch
        rewards = rewards.to(self.device)
        return self.critic(states) + rewards

    def learn_from(self, memory):
        states, rewards = memory.sample()
        rewards = rewards.to(self.device)
        return self.critic(states) + rewards

    def feed(self, batch):
        self.states = batch["states"]
        self.rewards = batch["rewards"].to(self.device)

    def learn_from_fed(self):
        return self.critic(self.states) + self.rewards
