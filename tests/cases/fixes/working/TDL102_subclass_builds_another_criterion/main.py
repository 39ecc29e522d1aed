"""Tempts a move of the labels, though a subclass builds a criterion that needs them on the host."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from base import Trainer
from losses import Balanced

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class LongTail(Trainer):
    def build_criterion(self):
        return Balanced()


LongTail(device).fit(loader)
