import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def as_array(values):
    if isinstance(values, torch.Tensor):
        return values.cpu().numpy()
    return np.asarray(values)


print(as_array(torch.ones(4, device=device)), as_array([1.0]))
