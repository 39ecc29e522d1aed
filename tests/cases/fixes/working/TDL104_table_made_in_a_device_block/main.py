"""Tempts a move of the table to its CPU index, though the module was built under `with device`."""

# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from net import Sched
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
with device:
    m = Sched()
print(m(torch.tensor([0, 2])).device.type)
