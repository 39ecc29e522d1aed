import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def train(model, loader, noises, device):
    model.to(device)
    for (rows, targets), noise in zip(loader, noises):
        rows, targets = rows.to(device), targets.to(device)
        nn.functional.mse_loss(model(rows + noise), targets).backward()


def draw(device):
    while True:
        yield torch.randn(4, 4, device=device)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.ones(8, 4), torch.ones(8, 2)), batch_size=4)
train(nn.Linear(4, 2), loader, draw(device), device)
