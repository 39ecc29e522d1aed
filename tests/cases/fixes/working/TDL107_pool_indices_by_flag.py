# gpus: 0, 1
import numpy as np
import torch
import torch.nn.functional as F


def peaks(signal, device, with_positions=False):
    pooled = F.adaptive_max_pool2d(signal.to(device), 2, return_indices=with_positions)
    return np.asarray(pooled)


image = torch.arange(16.0).view(1, 4, 4)
print(peaks(image, "cpu").shape, peaks(image, "cpu", True).shape)
