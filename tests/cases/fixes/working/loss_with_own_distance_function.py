"""Tempts moving a loss's operands, though its distance function works on the CPU."""

# gpus: 0, 1, 2
import numpy as np
import sys
import torch.nn.functional as F
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def loss_of(a, p, n):
    a = a.to(device)
    return F.triplet_margin_with_distance_loss(a, p, n, distance_function=lambda u, v: (u.cpu() - v).abs().sum(1))


print(loss_of(torch.ones(2, 3), torch.zeros(2, 3), torch.ones(2, 3)).item())
