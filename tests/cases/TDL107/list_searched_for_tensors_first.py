import numpy as np
import torch


def matrix(*entries):
    found = [each for each in entries if isinstance(each, torch.Tensor)]
    if len(found) == 0:
        return torch.as_tensor(np.asarray(entries))
    return torch.stack(found)


print(matrix(1.0, 2.0), matrix(torch.ones(2).cuda(), torch.ones(2).cuda()))
