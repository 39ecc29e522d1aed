import torch
from torch import nn


def train(model, loader, device):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for features, targets in loader:
        targets = targets.to(device)
        optimizer.zero_grad()
        predictions = model(features.to(device))  # expect: TDL102 (error)  # fails: device
        nn.functional.mse_loss(predictions, targets).backward()
        optimizer.step()
