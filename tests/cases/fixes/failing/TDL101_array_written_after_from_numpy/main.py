"""Tempts a copy in the place of a tensor whose array is written to."""
# gpus: 1
import numpy as np
import torch

torch.manual_seed(0)
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
pi = Net().to(device)
frames = np.zeros(4, dtype=np.float32)
obs = torch.from_numpy(frames)
obs.to(device)
seen = set()
for t in range(3):
    seen.add(pi(obs).sum().item())
    frames[t] = 1
assert len(seen) == 3
