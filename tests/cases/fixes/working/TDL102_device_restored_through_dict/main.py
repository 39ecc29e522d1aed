"""Tempts a move to `self.device` in the constructor, though `__dict__.update` then changes that device."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from trainer import Trainer

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
t = Trainer(device)
t.load_state({"device": torch.device("cpu")})
t.fit(loader)
