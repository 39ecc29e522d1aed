"""Tempts `.to(cfg.device)` before a function from a table stores it."""
# gpus: 0
import argparse
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from models import Net
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
cfg = argparse.Namespace()
def setup(c): c.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
STAGES = {"setup": setup}
model = Net()
for s in STAGES.values(): s(cfg)
for x, y in loader:
    print(model(x.to(cfg.device)).sum().item())
