import json

import numpy as np

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def smooth(signal):
    as_tensor = False
    if isinstance(signal, torch.Tensor):
        signal = signal.cpu().numpy()
        as_tensor = True
    result = np.cumsum(signal)
    if as_tensor:
        result = torch.from_numpy(result).to(device)
    return result


print(np.mean(smooth(json.loads("[1.0, 2.0]"))), nn.Identity())
