# gpus: 0, 1
import numpy as np
import torch
from unittest import mock


def scores(x):
    return torch.softmax(x, 0)


def summary(x, device):
    return np.array(scores(x.to(device))).sum()


print(round(float(summary(torch.ones(2), "cpu")), 3))
with mock.patch.dict(globals(), scores=lambda x: [0.25, 0.75]):
    print(summary(torch.ones(2), "cpu"))
