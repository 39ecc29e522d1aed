"""Tempts a move of a view, so that the whole stays zero."""
# gpus: 1
import torch

whole = torch.zeros(2, 2)
for row in range(2):
    tile = whole[row]
    tile += torch.ones(2, device="cuda")
assert whole.sum() == 4
