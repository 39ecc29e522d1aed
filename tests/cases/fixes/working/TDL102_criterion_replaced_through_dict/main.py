"""Tempts a move of the labels, though `__dict__.update` puts in a criterion that needs them on the host."""

# gpus: 0, 1, 2

import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from trainer import Trainer

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


def smooth(out, y):
    return F.cross_entropy(out, (torch.eye(2)[y] * 0.9 + 0.05).to(out.device))


Trainer(device, criterion=smooth).fit(loader)
