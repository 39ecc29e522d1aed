# gpus: 0, 1
import numpy as np
import torch


def repeated(items, device):
    count = torch.tensor(2, device=device)
    tiled = count * items
    return np.array(tiled)


print(repeated([1, 2], "cpu").tolist())
