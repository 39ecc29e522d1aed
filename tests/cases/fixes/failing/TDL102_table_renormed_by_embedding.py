"""Tempts a move of the table at the call, so that `max_norm` changes a copy."""
# gpus: 1
import torch
import torch.nn.functional as F

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
table = torch.full((3, 4), 2.0)
ids = torch.arange(3).to(device)
out = F.embedding(ids, table, max_norm=1.0)
assert table.numpy().sum() < 7
