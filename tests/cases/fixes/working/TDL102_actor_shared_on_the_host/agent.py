import copy
import torch
import torch.nn as nn
import torch.nn.functional as F
class Agent:
    def __init__(self, device):
        self.device = device
        self.critic = nn.Linear(3, 1).to(self.device)
        self.actor = nn.Linear(3, 1).to(self.device)
    def share(self):
        host = "cpu"
        for net in (self.actor,):
            net.to(host).share_memory()
    def priorities(self, buffer):
        states, rewards, _, _ = buffer.sample(4)
        return (self.actor(states).to(self.device) - rewards.to(self.device)).abs().sum().item()
