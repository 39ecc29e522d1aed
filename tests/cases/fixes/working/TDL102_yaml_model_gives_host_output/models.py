import torch
import torch.nn as nn
import torch.nn.functional as F
class Stereo(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 1)
    def forward(self, x):
        return self.fc(x) if self.training else self.fc(x).detach().cpu()
