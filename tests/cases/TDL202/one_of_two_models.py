"""Whichever model was built has moved before its optimizer, so a helper's second move changes nothing."""

import sys

import torch
from torch import nn


def evaluate(model, device):
    model.to(device=device)


def experiment(options):
    device = options.get("device", "cuda" if torch.cuda.is_available() else "cpu")
    kind = options["kind"]
    if kind == "linear":
        model = nn.Linear(4, 1)
    elif kind == "deep":
        model = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 1))
    else:
        raise NotImplementedError
    model = model.to(device=device)
    optimizer = torch.optim.Adam(model.parameters())
    for _ in range(options["epochs"]):
        model(torch.rand(2, 4, device=device)).sum().backward()
        optimizer.step()
        evaluate(model, device)


if __name__ == "__main__":
    experiment({"kind": "deep" if sys.argv[1:] else "linear", "epochs": 2})
