from torch import nn

from base import Base
class Agent(Base):
    def __init__(self, device):
        self.policy = nn.Linear(4, 2)
        super().__init__(device)
    def act(self, x):
        return self.policy(x.to(self.device)).sum().item()
