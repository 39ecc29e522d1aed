"""Tempts a move of the mean, though another file restores it by `setattr` as a number."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from trainer import Trainer
from ckpt import restore

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
t = Trainer(device)
torch.save({"obs_mean": 0.0}, "c.pt")
restore(t, "c.pt")
t.fit(loader)
