"""Trains the classifier on random data. It runs on a CPU, and fails on a GPU."""

import os

import torch
from model import Classifier
from torch import nn

CHECKPOINT = "classifier.pt"


def main():
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = Classifier()
    if os.path.exists(CHECKPOINT):
        model.load_state_dict(torch.load(CHECKPOINT))
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    model.to(device)

    losses = []
    for _ in range(20):
        inputs = torch.randn(8, 5, 16, device=device)
        labels = torch.randint(4, (8,))
        labels.to(device)
        loss = nn.functional.cross_entropy(model(inputs), labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss)

    print(f"mean loss: {sum(losses) / len(losses):.3f}")
    torch.save(model.state_dict(), CHECKPOINT)


if __name__ == "__main__":
    main()
