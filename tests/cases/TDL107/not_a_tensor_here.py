import numpy as np
import torch
from torch import nn


def pixels(picture):
    return torch.from_numpy(np.array(picture, np.float32))


class Dim(nn.Module):
    def forward(self, picture):
        if not isinstance(picture, torch.Tensor):
            return pixels(picture) / 2
        return picture.to(picture.device).contiguous() / 2


Dim()([1.0, 2.0])
