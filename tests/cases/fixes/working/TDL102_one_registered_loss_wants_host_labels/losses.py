import torch
import torch.nn.functional as F
from torch import nn


class Soft(nn.Module):
    def forward(self, out, y):
        target = torch.eye(2)[y] * 0.9 + 0.05
        return F.cross_entropy(out, target.to(out.device))


LOSSES = {"ce": nn.CrossEntropyLoss, "soft": Soft}


def build_loss(name):
    return LOSSES[name]()
