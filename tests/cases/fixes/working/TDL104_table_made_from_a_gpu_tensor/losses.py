import torch
from torch import nn

class Focal(nn.Module):
    def __init__(self, alpha):
        super().__init__()
        self.alpha = torch.as_tensor(alpha, dtype=torch.float32)
    def forward(self, target):
        return self.alpha[target.view(-1)]
