import numpy as np
import torch


def blank(boxes):
    return torch.zeros_like(boxes) if boxes.dtype is torch.float32 else np.zeros_like(boxes)


print(blank(torch.ones(2, 4).cuda()))
