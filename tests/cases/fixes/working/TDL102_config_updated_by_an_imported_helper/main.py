"""Tempts `.to(cfg.device)` before a helper calls `update` on the options."""
# gpus: 0
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
import config
from config import Config
from models import Net
cfg = Config(device="cuda")
model = Net()
config.resolve(cfg)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
for x, y in loader:
    print(model(x.to(cfg.device)).sum().item())
