"""Runs the classifier on several GPUs, and exports its preprocessing."""

import torch
from model import Classifier
from torch import nn


class Normalize(nn.Module):
    def forward(self, x):
        mean = torch.full((16,), 0.5).cuda()
        return x - mean


def features_of(batch):
    model = nn.DataParallel(Classifier().cuda())
    with torch.no_grad():
        model(batch.cuda())
    return model.module.last_features


def export(path):
    traced = torch.jit.trace(Normalize(), torch.randn(1, 5, 16).cuda())
    traced.save(path)
