import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(4, 1).to(device)


def terms(batch, penalise):
    loss = nn.functional.mse_loss(model(batch), batch[:, :1])
    penalty = nn.functional.l1_loss(model(batch), batch[:, :1]) if penalise else 0
    return {"loss": loss + penalty, "penalty": penalty}


def train(loader, penalise):
    total = 0
    for batch in loader:
        found = terms(batch.to(device), penalise)
        found["loss"].backward()
        total += found["penalty"].item() if hasattr(found["penalty"], "item") else found["penalty"]
    print(total)


train([torch.ones(3, 4)], True)
