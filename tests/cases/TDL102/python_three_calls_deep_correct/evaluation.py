import torch

from metrics import summarize


@torch.no_grad()
def evaluate(model, features, targets):
    return summarize(model(features), targets)
