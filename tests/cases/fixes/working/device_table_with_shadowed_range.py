"""Tempts a table built with `range`, which is a parameter here."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
if torch.backends.mps.is_available():
    device = torch.device("mps")


def save():
    torch.save({"w": torch.arange(3.0).to(device)}, "ckpt.pt")


def clipped(path, range=(0, 1)):
    state = torch.load(path)
    return state["w"].clamp(*range)


save()
print(clipped("ckpt.pt").tolist())
