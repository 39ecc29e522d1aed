import torch
from torch import nn


class Extractor(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(2, 2)
        self.chunk = 1

    def prepare(self):
        if torch.cuda.is_available:
            self.head.cuda()
            self.chunk = 2

    def forward(self, x):
        return [self.head(part).sum().item() for part in x.split(self.chunk)]
