import torch
from torch import nn

class Base(nn.Module):
    def to(self, device):
        self.device = device
        super().to(device)
