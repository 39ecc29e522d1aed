import torch
import torch.nn.functional as F
from torch import nn


class Pyramid(nn.Module):
    def __init__(self):
        super().__init__()
        self.stages = nn.ModuleList([nn.Linear(4, 4), nn.Linear(4, 4)])

    def forward(self, x):
        features = []
        for stage in self.stages:
            x = stage(x)
            features.append(x)
        return features


def pyramid_loss(features):
    total = 0
    for feature in features:
        total += F.mse_loss(feature, torch.zeros_like(feature))
    return total


pyramid_loss(Pyramid()(torch.ones(8, 4))).backward()
