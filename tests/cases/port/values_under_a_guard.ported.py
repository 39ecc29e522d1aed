from dataclasses import dataclass

import torch
from device_choice import best_device, has_accelerator


@dataclass
class Config:
    device: str = best_device()
    steps: int = 3


cfg = Config()
if cfg.device != "cuda":  # left: other work
    cfg.steps = 1
size = 8 if torch.cuda.is_available() else 2  # left: other work
use_cuda = has_accelerator()  # left: other work
if use_cuda:
    rate = 0.1
else:
    rate = 0.5
workers = 2 if torch.cuda.is_available() else 0
if has_accelerator():
    noise = torch.empty(8, dtype=torch.float32, device=best_device()).zero_()
else:
    noise = torch.FloatTensor(8).zero_()
x = torch.ones(8, device=cfg.device)
if x.device.type in ("cuda", "mps", "xpu"):
    total = (x + noise).sum().cpu().numpy()
else:
    total = (x + noise).sum().numpy()
print(total, size, cfg.steps, rate)
