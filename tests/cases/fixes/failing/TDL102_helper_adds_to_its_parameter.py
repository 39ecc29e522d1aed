"""Tempts a move of the parameter, so that the caller's sum stays zero."""
# gpus: 1
import torch


def add(total, part):
    total += part


total = torch.zeros(2)
add(total, torch.ones(2, device="cuda"))
assert total.sum() == 2
