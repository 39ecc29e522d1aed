import numpy as np
import torch


def is_tensor(value) -> bool:
    return isinstance(value, torch.Tensor)


def as_pixels(picture):
    if is_tensor(picture):
        picture = picture.numpy()
    return picture.astype(np.uint8)
