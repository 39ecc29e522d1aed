"""Tempts a move, though the mismatch is raised again as the project's own error and caught."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Unsupported(Exception):
    pass


def fast(x):
    try:
        return x + torch.ones(3)
    except RuntimeError as error:
        raise Unsupported("fast path") from error


x = torch.zeros(3, device=device)
try:
    print("fast", fast(x).tolist())
except Unsupported:
    print("slow", [v + 1 for v in x.tolist()])
