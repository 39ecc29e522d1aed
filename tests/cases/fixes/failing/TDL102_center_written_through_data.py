"""Tempts a rebinding of a parameter, so that `.data.add_` changes only the copy."""
# gpus: 1
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def step(c):
    x = torch.zeros(2, 4).add(1).to(device)
    d = (x - c).pow(2).sum()
    c.data.add_(.5 * (x.mean(0) - c))
    return d.item()
center = torch.zeros(4)
assert [step(center) for _ in range(2)] == [8, 2]
