from torch import nn

class Agent:
    def __init__(self, device):
        self.build_networks()
        self.device = device
    def build_networks(self):
        self.policy = nn.Linear(4, 2)
    def act(self, x):
        return self.policy(x.to(self.device)).sum().item()
