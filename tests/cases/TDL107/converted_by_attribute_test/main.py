"""What has no `cpu` method is no tensor, so the helper's branch for tensors gets none."""

import numpy as np
import torch
from pixels import as_pixels


def words_in(picture: "np.ndarray | torch.Tensor"):
    if hasattr(picture, "cpu"):
        picture = picture.cpu().numpy()
    elif not isinstance(picture, np.ndarray):
        picture = np.array(picture)
    pixels = as_pixels(picture)
    return pixels.size
