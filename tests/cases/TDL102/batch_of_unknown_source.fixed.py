import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def fit(samples):
    model = nn.Linear(4, 2).cuda()
    for (rows,) in DataLoader(samples, batch_size=2):
        model(rows.cuda()).sum().backward()  # expect: TDL102 (warning)  # fails: device


def validate(model: nn.Module, loader: DataLoader, device):
    model.to(device)
    for rows, _ in loader:
        model(rows)  # expect: TDL102 (warning)


globals()["fit"](TensorDataset(torch.randn(4, 4)))
