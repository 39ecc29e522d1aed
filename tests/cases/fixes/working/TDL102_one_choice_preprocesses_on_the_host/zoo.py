import numpy as np
import torch
from torch import nn

class Spectral(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 2)
    def forward(self, x):
        bands = torch.tensor([np.abs(np.fft.fft(row)) for row in x], dtype=torch.float32)
        return self.fc(bands.to(self.fc.weight.device))
def build(name):
    if name == "fft":
        return Spectral()
    return nn.Linear(3, 3)
