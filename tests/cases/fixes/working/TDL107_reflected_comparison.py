# gpus: 0, 1
import numpy as np
import torch


def flags(limit, device):
    scores = torch.arange(3.0, device=device)
    above = scores > limit
    return np.array(above)


class NoLimit:
    def __lt__(self, other):
        return True


print(flags(1, "cpu").tolist(), flags(NoLimit(), "cpu").tolist())
