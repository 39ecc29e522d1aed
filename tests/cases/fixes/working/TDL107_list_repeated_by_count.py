# gpus: 0, 1
import numpy as np
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def labels_for(mask, label, device):
    count = torch.sum(mask.to(device))
    return np.array(label * count)


print(labels_for(torch.ones(3, dtype=torch.long), ["cat"], DEVICE))
