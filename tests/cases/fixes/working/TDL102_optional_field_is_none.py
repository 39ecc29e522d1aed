"""Tempts a move of `batch.get(key)`, which is None."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from torch.utils.data import DataLoader
attn = nn.MultiheadAttention(4, 1, batch_first=True).to(device)
for batch in DataLoader([{"x": torch.ones(3, 4)}] * 4, batch_size=2):
    x = batch["x"].to(device)
    mask = batch.get("padding_mask")
    print(attn(x, x, x, key_padding_mask=mask)[0].sum().item())
