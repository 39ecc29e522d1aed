import torch
from torch import nn


def evaluate(model, loader):
    model.eval()
    total = 0.0
    with torch.no_grad():
        for rows, targets in loader:
            total += nn.functional.mse_loss(model(rows), targets).item()
    return total


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
batches = [(torch.ones(4, 4, device=device), torch.ones(4, 2, device=device))]
print(evaluate(nn.Linear(4, 2).to(device), batches))
