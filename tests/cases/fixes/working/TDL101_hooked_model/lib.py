import torch
from torch import nn


def predict(device):
    torch.manual_seed(0)
    model = nn.Linear(3, 2).to(device)
    x = torch.ones(2, 3)
    x.to(device)
    return model(x), x
