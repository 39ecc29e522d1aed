"""Tempts a move where the tensor is made, so that it misses later writes to the array."""
# gpus: 1
import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
observed = np.zeros(4, np.float32)
state = torch.from_numpy(observed)
for step in range(1, 3):
    observed += 1
    assert (state * torch.ones(4, device=device)).sum() == 4 * step
