import torch
from torch import nn

class Agent:
    def __init__(self, device):
        self.device = device
        self.q = nn.Linear(3, 2)
    def act(self, s):
        return self.q(torch.tensor(s).to(self.device)).argmax().item()
