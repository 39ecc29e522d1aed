"""Tempts `.to(cfg.device)` before `parse_known_args(namespace=cfg)`."""
# gpus: 0
import argparse
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
import config
from config import Config
from models import Net
cfg = Config(device="cuda")
model = Net()
p = argparse.ArgumentParser()
p.add_argument("--device")
p.parse_known_args([] if torch.cuda.is_available() else ["--device", "cpu"], namespace=cfg)
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
for x, y in loader:
    print(model(x.to(cfg.device)).sum().item())
