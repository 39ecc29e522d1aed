import torch
from torch import nn

class Sched(nn.Module):
    def __init__(self):
        super().__init__()
        self.betas = torch.linspace(0, 1, 5)
    def forward(self, t):
        return self.betas[t.view(-1)]
