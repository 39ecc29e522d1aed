"""Tempts a move for the first entry of a table, which no run picks."""
# gpus: 0, 1

import torch
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def mse(a, b):
    return ((a - b) ** 2).mean()
def l1(a, b):
    return (a - b).abs().mean()
def linf(a, b):
    return (a - b).abs().max()
def emd(a, b):
    return (a.cpu() - b).abs().mean()
LOSSES = {"mse": mse, "l1": l1, "linf": linf, "emd": emd}
name = "EMD".lower()
out = torch.ones(2, 2).to(device)
target = torch.zeros(2, 2)
print(LOSSES[name](out, target).item())
