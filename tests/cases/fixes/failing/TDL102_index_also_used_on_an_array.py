"""Tempts making the index on the GPU, though it also indexes a NumPy array."""

# gpus: 1

import numpy as np
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
feats = torch.randn(6, 4).to(device)
labels = np.arange(6)
idx = torch.randperm(6)[:3]
batch = feats.index_select(0, idx)
print(batch.sum().item(), labels[idx])
