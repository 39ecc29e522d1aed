import torch
from torch import nn


def build():
    model = nn.Linear(4, 2)
    return model, torch.optim.Adagrad(model.parameters())
