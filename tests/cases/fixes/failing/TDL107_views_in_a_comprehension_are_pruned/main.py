"""Tempts `.cpu()` on views that a comprehension collects and a loop writes to."""
# gpus: 1
import numpy as np
import torch

torch.manual_seed(0)
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
m = Net().to(device)
ws = [p.data.numpy() for p in m.parameters()]
for w in ws:
    w[np.abs(w) < .3] = 0
assert (m.fc.weight == 0).any()
