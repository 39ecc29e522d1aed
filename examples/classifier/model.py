"""A small sequence classifier. Like the rest of this example, it has device bugs on purpose."""

import torch
from torch import nn


class Classifier(nn.Module):
    def __init__(self, width=16, classes=4):
        super().__init__()
        self.encoder = nn.Linear(width, width)
        self.head = nn.Linear(width, classes)
        self.last_features = None

    def forward(self, x):
        decay = torch.linspace(1.0, 0.5, x.size(1)).unsqueeze(1)
        features = (self.encoder(x) * decay).mean(dim=1)
        self.last_features = features.detach()
        return self.head(features)
