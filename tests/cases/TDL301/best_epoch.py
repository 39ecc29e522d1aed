import torch
from torch import nn


def train(model, path):
    best = float("inf")
    for epoch in range(3):
        if -epoch < best:
            best = -epoch
            torch.save(model.state_dict(), path)
    model.load_state_dict(torch.load(path))


train(nn.Linear(2, 2).to("cuda" if torch.cuda.is_available() else "cpu"), "best.pt")
