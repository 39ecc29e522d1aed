import torch
from torch import nn


class Tracked(nn.Module):
    def to(self, device):
        self.device = torch.device(device)
        return super().to(self.device)
