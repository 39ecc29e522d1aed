"""Tempts `.to(self.device)` before a callback falls back to the CPU."""
# gpus: 0
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
import trainer
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
trainer.Trainer([trainer.fallback]).fit(loader)
