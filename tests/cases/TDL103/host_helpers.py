import numpy as np
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _ramp(values):
    return values * torch.arange(values.shape[0])


def as_batch(values):
    if isinstance(values, np.ndarray):
        values = torch.from_numpy(values)
    return values


def rotation(position):
    return torch.arange(position) if isinstance(position, int) else position


class Net(nn.Module):
    def forward(self, x, rows, columns):
        return x * as_batch(x), rotation(rows) + rotation(columns), _ramp(torch.ones(4))


x = torch.ones(4, device=device)
print(Net()(x, 4, 4), Net()(x, x, x))
