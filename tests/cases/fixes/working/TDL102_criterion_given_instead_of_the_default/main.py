"""Tempts a move of the labels for the default criterion, though the caller gives one that needs them on the host."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from trainer import Trainer
from losses import Balanced

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
Trainer(device, criterion=Balanced()).fit(loader)
