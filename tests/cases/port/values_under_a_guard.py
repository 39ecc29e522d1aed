from dataclasses import dataclass

import torch


@dataclass
class Config:
    device: str = "cuda"
    steps: int = 3


cfg = Config()
if cfg.device != "cuda":  # left: other work
    cfg.steps = 1
size = 8 if torch.cuda.is_available() else 2  # left: other work
use_cuda = torch.cuda.is_available()  # left: other work
if use_cuda:
    rate = 0.1
else:
    rate = 0.5
workers = 2 if torch.cuda.is_available() else 0
if torch.cuda.is_available():
    noise = torch.cuda.FloatTensor(8).zero_()
else:
    noise = torch.FloatTensor(8).zero_()
x = torch.ones(8, device=cfg.device)
if x.is_cuda:
    total = (x + noise).sum().cpu().numpy()
else:
    total = (x + noise).sum().numpy()
print(total, size, cfg.steps, rate)
