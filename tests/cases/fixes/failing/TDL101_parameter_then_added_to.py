"""Tempts assigning the move back, so that the caller's sum stays zero."""
# gpus: 1
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def add(total, part):
    total.to(device)
    total += part.sum(0)


total = torch.zeros(2)
add(total, torch.ones(3, 2, device=device))
assert total.sum() == 6
