"""Tempts a rebinding of a parameter, so that a helper changes only the copy."""
# gpus: 1
import torch

torch.manual_seed(0)
from ops import decay
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def step(trace):
    x = torch.zeros(2, 4).add(1).to(device)
    trace.to(device)
    out = x * trace
    decay(trace)
    return out.sum().item()
trace = torch.ones(4)
assert (step(trace), step(trace)) == (8, 4)
