from torch import nn

class Agent:
    def __init__(self):
        self.policy = nn.Linear(4, 2)
    def fit(self, x, device):
        self.device = device
        return self.policy(x.to(self.device)).sum().item()
