"""Tempts a move of the labels for the default criterion, though the options hold another."""
# gpus: 0, 1, 2

import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from trainer import Trainer
from functools import partial
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
def soft(out, y, eps):
    return F.cross_entropy(out, (torch.eye(2)[y] + eps).to(out.device))
Trainer(device, **{"criterion": partial(soft, eps=0.1)}).fit(loader)
