"""Tempts a rebinding of a loop's variable, so that the list's tensors are never updated."""
# gpus: 1
import torch

torch.manual_seed(0)
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net().to(device)
shadows = [torch.zeros(p.shape) for p in model.parameters()]
for i in range(2):
    for s, p in zip(shadows, model.parameters()):
        s.to(device)
        s += .1 * (p.data - s)
assert all(s.sum().item() for s in shadows)
