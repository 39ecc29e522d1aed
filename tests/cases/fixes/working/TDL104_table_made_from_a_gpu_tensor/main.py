"""Tempts a move of the table to its CPU index, though `as_tensor` kept its argument on the GPU."""

# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from losses import Focal
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
labels = torch.tensor([0, 1, 1, 2])
crit = Focal(1 / torch.bincount(labels.to(device)))
w = crit(labels)
total = torch.zeros(4, device=device)
print(sum([total, w]).tolist())
