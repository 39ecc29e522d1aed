import torch
from torch import nn

class Agent:
    def __init__(self):
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.net = nn.Linear(4, 2)
    def act(self, x):
        return self.net(x.to(self.device)).sum().item()
