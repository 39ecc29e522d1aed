"""Tempts a copy in the place of a state that is updated through a slice of it."""
# gpus: 1
import torch

torch.manual_seed(0)
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
pi = Net().to(device)
state = torch.zeros(4)
pos = state[:2]
state.to(device)
seen = set()
for t in range(3):
    seen.add(pi(state).sum().item())
    pos += 1
assert len(seen) == 3
