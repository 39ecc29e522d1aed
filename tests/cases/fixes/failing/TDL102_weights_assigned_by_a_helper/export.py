import numpy as np
import torch


def load_npz(m):
    for p in m.parameters():
        p.data = torch.from_numpy(np.ones(p.shape, "float32"))
