"""The settings choose the loss as it runs, so the linter misses its fault and `torchdevlint run` finds it."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

SETTINGS = {"loss": "CrossEntropyLoss", "class_weights": [1.0, 2.0, 1.0, 4.0]}


def loss_for(settings):
    options = {"weight": torch.tensor(settings["class_weights"])}
    return getattr(nn, settings["loss"])(**options)


def evaluate(model, inputs):
    return model(inputs).softmax(dim=1).cpu()


def main():
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model, criterion = nn.Linear(16, 4).to(device), loss_for(SETTINGS)
    optimizer = torch.optim.AdamW(model.parameters())
    data = TensorDataset(torch.randn(100_000, 16), torch.randint(4, (100_000,)))
    for inputs, labels in DataLoader(data, batch_size=8):
        optimizer.zero_grad()
        criterion(model(inputs.to(device)), labels.to(device)).backward()
        optimizer.step()
    torch.save(model.state_dict(), "classifier.pt")


if __name__ == "__main__":
    main()
