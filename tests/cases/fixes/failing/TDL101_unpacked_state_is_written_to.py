"""Tempts a rebinding of an unpacked item, so that the caller's state never changes."""
# gpus: 1
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def step(state, x):
    h, c = state
    c.to(device)
    d = (x * c).sum().item()
    c.mul_(.5)
    return d
state = (torch.ones(4), torch.ones(4))
assert [step(state, torch.zeros(4).add(1).to(device)) for _ in range(2)] == [4, 2]
