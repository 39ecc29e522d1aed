import torch
import torch.nn as nn

class ActNorm(nn.Module):
    def __init__(self, dim):
        super().__init__()
        self.bias = nn.Parameter(torch.zeros(dim))
        self.initialized = False

    def forward(self, x):
        if not self.initialized:
            nn.init.constant_(self.bias, -x.mean().item())
            self.initialized = True  # bug
        return x + self.bias

def create_flow(device):
    return nn.DataParallel(nn.Sequential(ActNorm(8), nn.Linear(8, 8))).to(device)
