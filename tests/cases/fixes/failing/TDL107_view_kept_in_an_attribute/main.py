"""Tempts `.cpu()` on a view that an attribute keeps, and another method writes to."""
# gpus: 1
import torch

torch.manual_seed(0)
from buf import Buffer
b = Buffer(torch.device("cuda" if torch.cuda.is_available() else "cpu"))
b.add(1, 3.0)
assert b.total() == 3
