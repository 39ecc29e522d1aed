# gpus: 0, 1
import numpy as np
import torch
from torch import nn


class Ramp(nn.Module):
    def forward(self, rows):
        return torch.arange(3.0) * rows


ramp = globals()["Ramp"]()
print([ramp(each).tolist() for each in (2, np.ones(3), torch.tensor(2.0), torch.ones(3))])
