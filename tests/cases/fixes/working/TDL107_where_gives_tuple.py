# gpus: 0, 1
import numpy as np
import torch


def coordinates(scores, device, as_tuple):
    found = torch.nonzero(scores.to(device), as_tuple=as_tuple)
    return np.array(found)


print(coordinates(torch.eye(2), "cpu", len(__name__) > 2))
